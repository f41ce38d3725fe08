% The value of each argument in each cell.
% Reads the input. Defines value/3, reading/4, known/1, set/1, plural/1 and universe/2.

known(C) :- grid(R,K), C = 1..R*K, not blank(C).
cell(C) :- known(C).
cell(C) :- option(_,C).
set(A) :- argument(A,_,_), not number(A).

% An argument gathers, in each cell, the values that its category's objects have for its trait.
member(A,C,V) :- argument(A,G,T), belongs(O,G), has(O,T,V), object(O,C).

% A set is one bit mask; a number is the value on which the objects agree; `count` is their number.
value(A,C,X) :- set(A), cell(C), X = #sum { B : member(A,C,V), code(A,V,B) }.
mixed(A,C) :- number(A), member(A,C,V), member(A,C,W), V < W.
value(A,C,V) :- number(A), member(A,C,V), not mixed(A,C).
value(A,C,X) :- argument(A,G,count), cell(C), X = #count { O : belongs(O,G), object(O,C) }.

% A cell may also be read with one doubtful value exchanged, at a cost.
doubt(A,C,V,W,P) :- maybe(O,T,W,P), argument(A,G,T), belongs(O,G), has(O,T,V), object(O,C).
reading(A,C,X,0) :- value(A,C,X).
reading(A,C,W,P) :- doubt(A,C,_,W,P), number(A), not value(A,C,W).
reading(A,C,Y,P) :- doubt(A,C,V,W,P), value(A,C,X), code(A,V,B), code(A,W,E), Y = (X^B)?E.

% Sets are combined only where some cell of the matrix holds other than one member.
plural(A) :- set(A), known(C), value(A,C,X), X & (X-1) != 0.
plural(A) :- set(A), known(C), value(A,C,0).

% Complements are taken among the values that the matrix shows.
universe(A,U) :- plural(A), U = #sum { B : known(C), member(A,C,V), code(A,V,B) }.
