% One number of a line is the sum of the others: the last (3), the first (1), which makes a difference, or the middle (2).
% Reads pair/4, ends/2, model/5 and doubtful/1. Defines fits/3 and claim/6.

% The sum may be off by a constant, the same in every line. A single line has none to show it.
offsets(A,W,R-P-Q,P-Q-R) :- model(A,W,P,Q,R), linear(A).
offsets(A,W,0,0) :- sole(W), linear(A).

% If the first line may have been misread, the offset 0 is tried too, and on a measured scale that of each reading.
offsets(A,W,0,0) :- doubtful(A), linear(A), shape(W,_K,_N).
offsets(A,W,Z-X-Y,X-Y-Z) :- doubtful(A), measured(A), pair(at(A,W,1,R),A,X,Y), ends(at(A,W,1,R),Z), not sole(W).

fits(at(A,W,K,R),sum(3,S),X+Y+S) :- offsets(A,W,S,_T), pair(at(A,W,K,R),A,X,Y).
fits(at(A,W,K,R),sum(1,S),X-Y-S) :- offsets(A,W,_T,S), pair(at(A,W,K,R),A,X,Y).
fits(L,sum(2,0),Y-X) :- pair(L,A,X,Y), ends(L,Y-X), linear(A).
price(sum(3,0),sum,0,10; sum(1,0),difference,0,15; sum(2,0),sum,0,30).

% A measured scale has no natural zero, so a small offset is cheap there. Any other costs as much as a value.
claim(A,W,sum(T,S),Name,K,C+8*S) :- holds(A,W,sum(T,S)), 0 < S < 4, measured(A), price(sum(T,0),Name,0,C), shape(W,K,3).
claim(A,W,sum(T,S),Name,K-1,C+20) :- holds(A,W,sum(T,S)), S != 0, price(sum(T,0),Name,0,C), shape(W,K,3).

% In a long line the sum is of all the others, or of the two before.
merges(sum,sum(T,S)) :- merging(W,_D,sum), holds(_A,W,sum(T,S)), T != 2.
slides(sum(3,0)).
