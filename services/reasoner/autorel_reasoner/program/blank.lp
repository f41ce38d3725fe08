% A blank that operators cannot simply work out: one inside its line, or one that only options could have tested.
% Reads the grid's windows, fits/3 and moved/4. Defines more of reading/4, change/3, moving/3 and allowed/5.

guessing :- unusual.
guessing :- predict(_).

% The blank is read as each option's value, each value of its row and column, and 0 to guess from.
reading(A,B,X,(0,B,X)) :- filling(A,X), blank(B).
filling(A,X) :- guessing, option(_O,C), value(A,C,X).
filling(A,X) :- guessing, around(C), value(A,C,X).
filling(A,0) :- inner(_,_), argument(A,_G,_T).

% It may hold its neighbour's value, moved on or back as the cells of the first line or its own are.
stepped(A,X,Y,F) :- guessing, analogy(C,E,F), value(A,C,X), value(A,E,Y).
change(A,X,Y) :- stepped(A,X,Y,_F).
towards(A,M,V) :- stepped(A,X,Y,F), motion(A,X,Y,M), value(A,F,V).
moving(A,M,V) :- towards(A,M,V).
filling(A,Z) :- towards(A,M,V), moved(A,M,V,Z).

% Or what the line is off by with 0 in it, or what the cells before it lead to.
short(A,V,Z) :- inner(W,K), blank(B), upto(A,W,K-1,Op), fits(at(A,W,K,(0,B,0)),Op,V), closes(W,K,F), value(A,F,Z).
filling(A,(Z-V;V-Z;(Z-V)/2)) :- short(A,V,Z), linear(A).
filling(A,Z^V) :- short(A,V,Z), plural(A).
filling(A,Z) :- inner(W,K), blank(B), closes(W,K,B), upto(A,W,K-1,Op), fits(at(A,W,K,(0,0,0)),Op,Z).

% An operator allows a value in an inner blank if it fits all the windows there with that value.
passes(A,W,K,Op,X) :- inner(W,K), blank(B), fits(at(A,W,K,(0,B,X)),Op,Z), closes(W,K,F), value(A,F,Z).
passes(A,W,K,Op,X) :- inner(W,K), blank(B), closes(W,K,B), fits(at(A,W,K,(0,0,0)),Op,X).
allowed(A,W,Op,X,(0,0,0)) :- passes(A,W,_K,Op,X), last(W,M), upto(A,W,M,Op), passes(A,W,J,Op,X) : inner(W,J).
