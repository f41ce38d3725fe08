% mixing: in every place of a cell, the same two values always give the same third, as when colours are mixed.
% Reads fellow/2, value/3 and the grid's windows. Defines allows/4.

% instance(Family,Way,X,Y,Z,Where)
instance(R,(line,D),X,Y,Z,(A,K)) :- fellow(R,A), window((line,D),K,C,E,F), value(A,C,X), value(A,E,Y), value(A,F,Z).
gives(R,W,X,Y,Z) :- instance(R,W,X,Y,Z,_).
clashes(R,W) :- gives(R,W,X,Y,Z), gives(R,W,X,Y,V), Z < V.
ordered(R,W) :- gives(R,W,X,Y,Z), gives(R,W,Y,X,V), Z != V.
mix(R,W,X,Y,Z) :- gives(R,W,X,Y,Z), not clashes(R,W).
mix(R,W,Y,X,Z) :- mix(R,W,X,Y,Z), not ordered(R,W).

% Each operand must matter, and the table must have been borne out a few times.
matters(R,W,first) :- mix(R,W,X,Y,Z), mix(R,W,T,Y,V), Z < V.
matters(R,W,second) :- mix(R,W,X,Y,Z), mix(R,W,X,T,V), Z < V.
mixed(R,W) :- matters(R,W,first), matters(R,W,second),
              #sum { 1,I : instance(R,W,_,_,_,I); -1,X,Y : mix(R,W,X,Y,_), X <= Y } >= 2.
allows(A,W,mixing,Z) :- mixed(R,W), fellow(R,A), final(W,K), window(W,K,C,E,_), value(A,C,X), value(A,E,Y),
                        mix(R,W,X,Y,Z).
price(mixing,mixing,0,30).
