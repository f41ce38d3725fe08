% distribution: every line holds the values of the first, in some order. With distinct values, a Latin square.
% Order does not matter here, so it reads cells and not windows. Reads value/3 and reading/4. Defines allowed/5, claim/6.

% matched(Argument,Direction,Cells,Used,Reading): so many cells after the first line are matched to cells of the first.
% Used has a bit for each that the current line has taken, and starts anew when it is full.
matched(A,D,0,0,(0,0,0)) :- varied(A,D), later(D,0,_C,_F).
spare(A,D,X,B) :- varied(A,D), first(D,C,B), value(A,C,X).
matched(A,D,I+1,(U?B)\F,R) :- matched(A,D,I,U,R), later(D,I,C,F), value(A,C,X), spare(A,D,X,B), U&B = 0.
matched(A,D,I+1,(U?B)\F,R) :- matched(A,D,I,U,(0,0,0)), later(D,I,C,F), known(C), reading(A,C,X,R), spare(A,D,X,B),
                              U&B = 0.
matched(A,D,I+1,U,R) :- matched(A,D,I,U,R), later(D,I,C,_F), blank(C).

% The blank takes the one that is left.
allowed(A,D,distribution,X,R) :- shape(D,K,N), matched(A,D,(K-1)*N,U,R), spare(A,D,X,B), U&B = 0.

% Each later line is foretold but for its order, which takes log2(N!) bits to give.
% Among numbers it also comes true as a by-product of sums, so it costs more there.
named(distribution).
order_cost(2,10; 3,26; 4,46; 5,69; 6,95; 7,123; 8,153; 9,185; 10,218).
dealt(D,(K-1)*N,(K-1)*C+20) :- shape(D,K,N), order_cost(N,C).
claim(A,D,distribution,distribution,N,C) :- holds(A,D,distribution), dealt(D,N,C), set(A).
claim(A,D,distribution,distribution,N,C+25) :- holds(A,D,distribution), dealt(D,N,C), not set(A).
