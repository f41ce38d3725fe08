% A doubtful reading may be exchanged for its alternative, at a cost: one in each window, and one in an option.
% Reads maybe/4, maybe/2, fits/3, merit/3 and cited/3. Defines doubtful/1, reading/4, repaired/3, amended/4,
% revised/4, and more of offers/5.

% other(Argument,Cell,Value,Cost). Objects that disagree on a number must all be able to take the other one.
doubt(A,C,V,W,P) :- maybe(O,T,W,P), argument(A,G,T), belongs(O,G), object(O,C), has(O,T,V).
other(A,C,W,P) :- doubt(A,C,_V,W,P), number(A), doubt(A,C,U,W,_) : mixed(A,C), value(A,C,U), U != W.
other(A,C,(X^B)?E,P) :- doubt(A,C,V,W,P), code(A,V,B), code(A,W,E), value(A,C,X).

% A set keeps the doubted value if a second object has it too.
other(A,C,X?E,P) :- doubt(A,C,V,W,P), code(A,W,E), value(A,C,X), argument(A,G,T),
                    #count { O : object(O,C), has(O,T,V), belongs(O,G) } > 1.
other(A,C,X+(-1;1),P) :- maybe(A,P), known(C), value(A,C,X), X > 0.
doubtful(A) :- other(A,_C,_X,_P).
reading(A,C,X,(P,C,X)) :- other(A,C,X,P), known(C).
ends(at(A,W,K,(0,0,0)),Z) :- other(A,C,Z,_P), option(_O,C), final(W,K), due(A,W,K).

% Every rule is priced with its cheapest repairs, so that one run scores all the options.
strained(A,W,Op,K) :- holds(A,W,Op), doubtful(A), closes(W,K,F), value(A,F,Z), not gap(W,K),
                      not fits(at(A,W,K,(0,0,0)),Op,Z).
repair(A,W,Op,K,R) :- strained(A,W,Op,K), closes(W,K,F), value(A,F,Z), fits(at(A,W,K,R),Op,Z).
repair(A,W,Op,K,R) :- strained(A,W,Op,K), closes(W,K,F), reading(A,F,Z,R), fits(at(A,W,K,(0,0,0)),Op,Z).
dearer(A,W,Op,K,R) :- repair(A,W,Op,K,R), repair(A,W,Op,K,S), S < R.
repaired(A,W,Op) :- repair(A,W,Op,_K,_R).
toll(A,W,Op,Q) :- repaired(A,W,Op), Q = #sum { T,F : repair(A,W,Op,K,R), not dearer(A,W,Op,K,R), R = (T,F,_Y) }.
offers(A,W,Op,Z,P+Q) :- toll(A,W,Op,Q), allowed(A,W,Op,Z,(P,_C,_X)).

% An option is amended to the alternative that gains most, if that is more than it gains as read.
helps(A,C,Z,B-P) :- other(A,C,Z,P), merit(A,Z,B), B > P, option(_O,C).
amended(A,C,Z,B) :- helps(A,C,Z,B), (G,Y) <= (B,Z) : helps(A,C,Y,G); G < B : value(A,C,Y), merit(A,Y,G), not mixed(A,C).
amended(A,C) :- amended(A,C,_Z,_B).
gain(O,A,B) :- amended(A,C,_Z,B), option(O,C).
spoken(A,Z) :- amended(A,C,Z,_B), leader(O), option(O,C).
excused(O,A) :- amended(A,C,Z,G), option(O,C), cited(A,U,B), rule(A,U,Z,X), X >= B, leader(L), gain(L,A,H), G >= H.

% The revisions to believe are the cheapest set under which all the cited rules hold.
needs(A,K,R) :- cited(A,(W,Op,_Name),_B), repair(A,W,Op,K,R).
needs(A,blank,R) :- cited(A,(W,Op,_Name),_B), doubtful(A), spoken(A,Z), allowed(A,W,Op,Z,R),
                    not allowed(A,W,Op,Y,(0,0,0)) : spoken(A,Y).
needs(A,option,(P,C,Z)) :- amended(A,C,Z,_B), leader(O), option(O,C), other(A,C,Z,P).
1 { revise(A,R) : needs(A,K,R) } :- needs(A,K,_).
:~ revise(A,(P,C,X)). [P,A,C,X]

% revised(Argument,Cell,Read,Taken)
#show revised(A,C,V,X) : revise(A,(_P,C,X)), value(A,C,V), V != X.
