% The ways in which one value becomes another. Sets have more, in images.lp and sets.lp.
% Reads prefix/2. Defines change/3, motion(Argument,From,To,Motion) and motion_cost/3.

change(A,X,Y) :- prefix(A,((_,X),Y)).

motion(A,X,X,same) :- change(A,X,X).

% Numbers go up or down by a step, round a cycle, or by a factor.
motion(A,X,Y,plus(Y-X)) :- change(A,X,Y), X != Y, number(A), not cycle(A,_).
motion(A,X,Y,shift(S)) :- change(A,X,Y), cycle(A,N), S = ((Y-X)\N+N)\N, S != 0.
motion(A,X,Y,times(Y/X)) :- scales(A,X,Y), X < Y, Y\X = 0.
motion(A,X,Y,over(X/Y)) :- scales(A,X,Y), Y < X, X\Y = 0.
scales(A,X,Y) :- change(A,X,Y), X > 0, Y > 0, number(A), not measured(A), not cycle(A,_).

% Small steps are cheap, the more so where there are few values.
% Naming any motion without a price of its own costs as much as naming a value.
price(same,0; plus(1),20; plus(-1),20; plus(2),30; plus(-2),30; times(2),40; over(2),40).
motion_cost(A,M,C) :- used(A,M), price(M,C), surprise(A,B), B >= 35.
motion_cost(A,M,C*(B+15)/50) :- used(A,M), price(M,C), surprise(A,B), B < 35.
motion_cost(A,M,15+B) :- used(A,M), not price(M,_), surprise(A,B).
