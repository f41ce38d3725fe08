% One number of a line is the sum of the others: the last (3), the first (1), which makes a difference, or the middle (2).
% Reads prefix/2 and word/2. Defines fits/3, claim/5 and guess/3.

% summed(Argument,Word,First,Total)
summed(A,(nil,X),X,X) :- prefix(A,(nil,X)), number(A), not cycle(A,_).
summed(A,(W,X),F,T+X) :- prefix(A,(W,X)), summed(A,W,F,T).

% The sum may be off by a constant, the same in every line.
fits(A,(W,Z),sum(3,2*Z-T)) :- word(A,(W,Z)), summed(A,(W,Z),_,T).
fits(A,W,sum(1,2*F-T)) :- word(A,W), summed(A,W,F,T).
fits(A,(((nil,X),Y),Z),sum(2,0)) :- word(A,(((nil,X),Y),Z)), summed(A,(nil,X),_,_), Y = X+Z.
target_cost(3,10; 1,15; 2,30).

% A measured scale has no natural zero, so a small offset is cheap there. Any other costs as much as a value.
cheap(A,0..3) :- measured(A).
cheap(A,0) :- number(A).
sums(A,D,T,S,K,C) :- holds(A,D,sum(T,S)), shape(D,K,N), N > 2, target_cost(T,C).
claim(A,D,sum(T,S),K,C+8*S) :- sums(A,D,T,S,K,C), cheap(A,S).
claim(A,D,sum(T,S),K-1,C+20) :- sums(A,D,T,S,K,C), not cheap(A,S).

% The blank may hold what the line is off by without it.
guess(A,D,|P-S|) :- probe(A,D,W), fits(A,W,sum(T,P)), shape(D,K,_), upto(A,D,K-1,sum(T,S)).
