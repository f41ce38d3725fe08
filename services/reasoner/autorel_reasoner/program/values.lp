% The value of each argument in each cell.
% Reads the input. Defines value/3 and known/1.

known(C) :- grid(R,K), C = 1..R*K, not blank(C).
cell(C) :- known(C).
cell(C) :- option(_,C).

% An argument gathers, in each cell, the values that its category's objects have for its trait.
member(A,C,V) :- argument(A,G,T), has(O,T,V), belongs(O,G), object(O,C).

% A set is one bit mask.
value(A,C,X) :- argument(A,_,_), not number(A), cell(C), X = #sum { B : member(A,C,V), code(A,V,B) }.

% A number is the value on which the cell's objects agree, or how many they are.
mixed(A,C) :- number(A), member(A,C,V), member(A,C,W), V < W.
value(A,C,V) :- number(A), member(A,C,V), not mixed(A,C).
value(A,C,X) :- argument(A,G,count), cell(C), X = #count { O : object(O,C), belongs(O,G) }.
