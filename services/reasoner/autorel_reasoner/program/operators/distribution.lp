% distribution: every line holds the values of the first, in some order. With distinct values, a Latin square.
% Order does not matter here, so it reads cells and not windows. Reads value/3 and reading/4. Defines allowed/5, claim/6.

% matched(Argument,Direction,Cells,Used,Reading): so many cells after the first line are matched to cells of the first.
% Used has a bit for each that the current line has taken, and starts anew when it is full.
matched(A,D,0,0,(0,0,0)) :- varied(A,D), shape(D,K,_N), K > 1.
matched(A,D,I+1,(U?2**(J-1))\(2**N-1),R) :- matched(A,D,I,U,R), shape(D,_K,N), place(D,I/N+2,I\N+1,C), value(A,C,X),
                                            place(D,1,J,E), value(A,E,X), U & 2**(J-1) = 0.
matched(A,D,I+1,(U?2**(J-1))\(2**N-1),R) :- matched(A,D,I,U,(0,0,0)), shape(D,_K,N), place(D,I/N+2,I\N+1,C), known(C),
                                            reading(A,C,X,R), place(D,1,J,E), value(A,E,X), U & 2**(J-1) = 0.
matched(A,D,I+1,U,R) :- matched(A,D,I,U,R), shape(D,_K,N), place(D,I/N+2,I\N+1,B), blank(B).

% The blank takes the one that is left.
allowed(A,D,distribution,X,R) :- shape(D,K,N), matched(A,D,(K-1)*N,U,R), place(D,1,J,E), U & 2**(J-1) = 0, value(A,E,X).

% Each later line is foretold but for its order, which takes log2(N!) bits to give.
% Among numbers it also comes true as a by-product of sums, so it costs more there.
named(distribution).
order_cost(2,10; 3,26; 4,46; 5,69; 6,95; 7,123; 8,153; 9,185; 10,218).
claim(A,D,distribution,distribution,(K-1)*N,(K-1)*C+20+E) :- holds(A,D,distribution), shape(D,K,N), order_cost(N,C),
                                                            E = #sum { 25 : not code(A,_,_) }.
