% A set turns, is mirrored or shifts when each of its members does.
% Reads image/4. Defines motion/4, price/2, fits/3, claim/5 and guess/3.

carries(A,M,B,E) :- image(A,M,V,W), code(A,V,B), code(A,W,E).
movable(A,M,X) :- image(A,M,_,_), value(A,_,X).
moved(A,M,X,Y) :- movable(A,M,X), X = #sum { B : carries(A,M,B,_), X & B != 0 },
                                  Y = #sum { E : carries(A,M,B,E), X & B != 0 }.
motion(A,X,Y,M) :- change(A,X,Y), moved(A,M,X,Y).
guess(A,D,Y) :- taken(A,D,M), beside(A,D,X,1), moved(A,M,X,Y).

price(mirror(0),20; mirror(180),20).
price(turn(S),30) :- image(_,turn(S),_,_).
price(M,38) :- image(_,M,_,_), not plain(M).
plain(mirror(0); mirror(180)).
plain(turn(S)) :- image(_,turn(S),_,_).

% ends: the last cell is the first one mirrored, whatever lies between.
fits(A,(((nil,X),Y),Z),ends(mirror(S))) :- word(A,(((nil,X),Y),Z)), moved(A,mirror(S),X,Z).
claim(A,D,ends(M),K,40) :- holds(A,D,ends(M)), shape(D,K,_).
