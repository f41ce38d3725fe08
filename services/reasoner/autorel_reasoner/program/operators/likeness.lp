% Whole drawings that repeat, turn or are mirrored, as far as rough drawing allows, or of which only a part does.
% Reads gap/5, angle/3 and the grid's anchors. Defines nearly/5. The values of such an argument are the cells' numbers.

#const rough = 550.  % the widest gap between two drawings that are meant to be the same
#const steady_gap = 120.  % how much the gaps may differ where the same part moves each time

% carried(Argument,Way,Motion,Least gap,Widest gap): the motion takes each known cell near to the next.
near(A,C,E,M) :- gap(A,C,E,M,_).
fitting(A,W,M) :- first_tie(W,P,Q), near(A,P,Q,M), near(A,C,E,M) : known_tie(W,C,E).
carried(A,W,M,L,H) :- fitting(A,W,M), L = #min { G : known_tie(W,C,E), gap(A,C,E,M,G) },
                      H = #max { G : known_tie(W,C,E), gap(A,C,E,M,G) }.

% A motion counts where standing still does clearly worse.
stays(A,M) :- angle(A,M,0), gap(A,_,_,M,_).
as_near(A,C,E,M) :- stays(A,S), gap(A,C,E,S,F), gap(A,C,E,M,G), F < G + steady_gap.
moves(A,W,M) :- fitting(A,W,M), known_tie(W,C,E), not as_near(A,C,E,M), movable(W).

% apart_by(Argument,Way,Motion,Option's value,Gap). No option has the value 0, which shows the rule where none keeps it.
apart_by(A,W,M,Z,G) :- fitting(A,W,M), anchor(W,C,before), gap(A,C,Z,M,G), offered(A,Z).
apart_by(A,W,M,Z,G) :- fitting(A,W,M), anchor(W,C,after), gap(A,Z,C,M,G), offered(A,Z).
apart_by(A,W,M,0,H) :- carried(A,W,M,_,H).

whole_motion(A,W,M,copy) :- fitting(A,W,M), stays(A,M), first_copy(W,_,_).
whole_motion(A,W,M,step(move,M)) :- moves(A,W,M).
nearly(A,(W,Op),H/10,Z,G) :- whole_motion(A,W,M,Op), carried(A,W,M,_,H), H <= rough, apart_by(A,W,M,Z,G),
                             G <= H + 4*steady_gap.

partial(A,W,M) :- moves(A,W,M).
partial(A,(steady,D),M) :- fitting(A,(steady,D),M), stays(A,M), straight(D).
nearly(A,(W,step(partly,M)),H/10,Z,steady_gap/3 + |G-(L+H)/2|) :- partial(A,W,M), carried(A,W,M,L,H), H-L <= steady_gap,
                                                                  L > steady_gap, apart_by(A,W,M,Z,G),
                                                                  |G-(L+H)/2| <= steady_gap.
named(partly,shift,45).

% A pattern runs on through the blank.
nearly(A,((through,rows),continuation),0,Z,G) :- blank(B), gap(A,B,Z,_,G).
foretells((through,rows),1).
price(continuation,continuation,0,10).
