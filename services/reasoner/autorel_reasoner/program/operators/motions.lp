% The ways in which one value becomes another.
% Reads change/3. Defines motion(Argument,From,To,Motion) and its price, motion_cost/3.

motion(A,X,X,same) :- change(A,X,X).

% Numbers go up or down by a step, round a cycle, or by a factor.
motion(A,X,Y,plus(Y-X)) :- change(A,X,Y), number(A), not cycle(A,_), X != Y.
motion(A,X,Y,shift(S)) :- change(A,X,Y), cycle(A,N), S = ((Y-X)\N+N)\N, S != 0.
motion(A,X,Y,times(Y/X)) :- scales(A,X,Y), X < Y, Y\X = 0.
motion(A,X,Y,over(X/Y)) :- scales(A,X,Y), Y < X, X\Y = 0.
scales(A,X,Y) :- change(A,X,Y), number(A), not measured(A), not cycle(A,_), X > 0, Y > 0.

% A set turns, is mirrored or shifts when each of its members does.
carried(A,M,C,B,E) :- image(A,M,V,W), member(A,C,V), code(A,V,B), code(A,W,E).
moved(A,M,X,Y) :- carried(A,M,C,_,_), value(A,C,X), X = #sum { B : carried(A,M,C,B,_) },
                  Y = #sum { E : carried(A,M,C,_,E) }.
moved(A,M,0,0) :- image(A,M,_,_), value(A,_,0).
motion(A,X,Y,M) :- change(A,X,Y), moved(A,M,X,Y).

% Or the same members come and go.
motion(A,X,Y,toggle(X^Y)) :- change(A,X,Y), plural(A), X != Y.

% Small steps are cheap. Naming any other costs as much as naming a value.
used(A,M) :- motion(A,_,_,M).
motion_cost(A,same,0) :- used(A,same).
motion_cost(A,plus(S),10+10*|S|) :- used(A,plus(S)), |S| <= 2.
motion_cost(A,plus(S),15+B) :- used(A,plus(S)), |S| > 2, surprise(A,B).
motion_cost(A,M,40) :- used(A,M), M = times(_).
motion_cost(A,M,40) :- used(A,M), M = over(_).
motion_cost(A,M,35) :- used(A,M), M = shift(_).
motion_cost(A,M,35) :- used(A,M), M = orbit(_).
motion_cost(A,M,35) :- used(A,M), M = slide(_,_).
motion_cost(A,M,30) :- used(A,M), M = turn(_).
motion_cost(A,mirror(S),20) :- used(A,mirror(S)), S\180 = 0.
motion_cost(A,mirror(S),38) :- used(A,mirror(S)), S\180 != 0.
motion_cost(A,M,10+B) :- used(A,M), M = toggle(_), surprise(A,B).
