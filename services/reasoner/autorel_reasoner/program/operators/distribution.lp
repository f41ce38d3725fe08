% distribution: every line holds the values of the first, in some order. With distinct values, a Latin square.
% Reads at/3. Defines fits/2, claim/5 and guess/3.

% The first I cells of a line are matched to the cells Used (a bit mask) of the first line, read with revision R.
fits((A,D,1,0,R),distribution(R)) :- line((A,D,1,0,R),A,D), straight(D), shape(D,K,_), K > 1.
matched(L,R,0,0) :- line(L,A,D), L = (A,D,K,_,_), upto(A,D,K-1,distribution(R)).
matched(L,R,I+1,Used?2**J) :- matched(L,R,I,Used), at(L,I+1,X), line(L,A,D), at((A,D,1,0,R),J,X), Used & 2**J = 0.
fits(L,distribution(R)) :- matched(L,R,N,_), line(L,_,D), shape(D,_,N).

% Each later line is foretold but for its order, which takes log2(N!) bits to give.
order_cost(2,10;3,26;4,46;5,69;6,95;7,123;8,153;9,185;10,218).
claim(A,D,distribution(R),(K-1)*N,(K-1)*C+20) :- holds(A,D,distribution(R)), shape(D,K,N), order_cost(N,C).

guess(A,D,X) :- shape(D,K,_), upto(A,D,K-1,distribution(R)), at((A,D,1,0,R),_,X).
