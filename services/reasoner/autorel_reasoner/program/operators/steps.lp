% The changes that go from cell to cell. Reads quartet/6, beside/4 and maps/4. Defines alike/3 and guess/2.

alike(L,plus,Q-P) :- quartet(L,A,P,Q,X,Y), tolerance(A,S), |Y-X-Q+P| <= S, linear(A).
alike(L,plus,(Q-P+N)\N) :- quartet(L,A,P,Q,X,Y), cycle(A,N), tolerance(A,S), (|Y-X-Q+P|+S)\N <= 2*S.
guess(A,X+Q-P) :- beside(A,X,P,Q), number(A).

% A factor is counted in sixtieths.
positive(L,P,Q,X,Y) :- quartet(L,A,P,Q,X,Y), exactly(A), P > 0, X > 0, Q > P, Y > X.
positive(L,P,Q,X,Y) :- quartet(L,A,P,Q,X,Y), exactly(A), Q > 0, Y > 0, Q < P, Y < X.
alike(L,times,60*Q/P) :- positive(L,P,Q,X,Y), 60*Q/P = 60*Y/X, 60*Q\P = 0, 60*Y\X = 0.
guess(A,X*Q/P) :- beside(A,X,P,Q), linear(A), P != 0, |X| < 200*largest/(|Q|+1).

alike(L,trend,1) :- quartet(L,A,P,Q,X,Y), P < Q, X < Y, linear(A), not exact(A).
alike(L,trend,-1) :- quartet(L,A,P,Q,X,Y), P > Q, X > Y, linear(A), not exact(A).

% A mirror keeps the sum of two measured angles, which is twice that of its axis.
alike(L,mirror,M) :- quartet(L,A,P,Q,X,Y), slack(A,S), cycle(A,N), M = (P+Q+45)/90*90\N, (|P+Q-M|+2*S)\N <= 4*S,
                     (|X+Y-M|+2*S)\N <= 4*S.

% The same members come and go; or they are only added, or only taken away; or they move round their cycle.
alike(L,toggle,P^Q) :- quartet(L,A,P,Q,X,Y), plural(A), P^Q = X^Y.
guess(A,X^P^Q) :- beside(A,X,P,Q), plural(A).
alike(L,growth,1) :- quartet(L,A,P,Q,X,Y), plural(A), P&Q = P, X&Y = X, P != Q, X != Y.
alike(L,growth,-1) :- quartet(L,A,P,Q,X,Y), plural(A), P&Q = Q, X&Y = Y, P != Q, X != Y.

% roll(Length,Places,Low,High): the members below Low move up by the factor High, and the others wrap round.
roll(N,K,2**(N-K),2**K) :- plural(A), cycle(A,N), K = 0..N-1.
alike(L,roll,K) :- quartet(L,A,P,Q,X,Y), plural(A), cycle(A,N), roll(N,K,Low,High), Q = P\Low*High + P/Low,
                   Y = X\Low*High + X/Low.
guess(A,X\Low*High + X/Low) :- beside(A,X,P,Q), cycle(A,N), plural(A), roll(N,_,Low,High), Q = P\Low*High + P/Low.

alike(L,move,M) :- quartet(L,A,P,Q,X,Y), maps(A,P,Q,M), maps(A,X,Y,M).

named(plus,progression,20; times,progression,35; trend,progression,10; mirror,mirror,30; toggle,same_change,30;
      growth,accumulation,20; roll,shift,25; move,shift,25).
price(step(Kind,M),Name,0,Cost) :- holds(_,_,step(Kind,M)), named(Kind,Name,Cost).
