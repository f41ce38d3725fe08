% The value of each argument in each cell.
% Reads the input. Defines set/1, value/3, linear/1, mixed/2 and varied/2.

cell(C) :- known(C).
cell(C) :- option(_O,C).

% An argument gathers, in each cell, the values that its category's objects have for its trait. A set is one bit mask.
set(A) :- code(A,_V,1).
value(A,C,X) :- set(A), cell(C), X = #sum { B : argument(A,G,T), object(O,C), belongs(O,G), has(O,T,V), code(A,V,B) }.
value(A,C,V) :- number(A), argument(A,G,T), has(O,T,V), belongs(O,G), object(O,C).
value(A,C,X) :- count(A), argument(A,G,_T), cell(C), X = #count { O : object(O,C), belongs(O,G) }.

linear(A) :- number(A), not cycle(A,_).
linear(A) :- count(A).

% An option whose objects disagree on a number keeps no rule for it.
mixed(A,C) :- number(A), value(A,C,V), value(A,C,W), V < W.

% Whether the first line holds different values.
varied(A,D) :- first(D,C,1), value(A,C,X), first(D,E,_B), value(A,E,Y), X != Y.
