% drift: figures of different forms turn steadily across the matrix. One form's upright says nothing of another's,
% so each figure is compared with the first of its own form, wherever that lies.
% Reads stance/5. Defines claim/6 and allowed/5.

stands(A,C,F,X,P) :- argument(A,G,T), stance(O,T,F,X,P), belongs(O,G), object(O,C).
sample(A,F,H,X) :- stands(A,H,F,X,_), H = #min { C : stands(A,C,F,_,_), known(C) }.

% rate(Across,Down): the turn from one cell to the next.
angle(45; -45; 90; -90; 135; -135; 180; 30; -30; 60; -60; 120; -120).
rate(0,0; S,0; 0,S; S,S; S,-S) :- stance(_,_,_,_,_), angle(S).

% apart(Argument,Cell,Columns,Rows,Turn,Period): how a figure differs from its sample. An option stands in the blank.
spot(C,C) :- stands(_,C,_,_,_), known(C).
spot(C,B) :- stands(_,C,_,_,_), option(_,C), blank(B).
apart(A,C,(E-1)\K-(H-1)\K,(E-1)/K-(H-1)/K,Y-X,P) :- stands(A,C,F,Y,P), sample(A,F,H,X), C != H, spot(C,E), grid(_,K).

% A turn is met if it is within 8 degrees, after the figure's symmetry.
lags(A,S,T) :- rate(S,T), apart(A,C,I,J,Y,P), known(C), (Y-I*S-J*T+8+100*P)\P > 16.
drifts(A,S,T) :- rate(S,T), sample(A,_,_,_), not lags(A,S,T).
allowed(A,rows,drift(S,T),X,(0,0,0)) :- drifts(A,S,T), option(_,C), apart(A,C,I,J,Y,P), value(A,C,X),
                                        (Y-I*S-J*T+8+100*P)\P <= 16.

% An option whose form the matrix does not show cannot be faulted.
compared(A,C) :- apart(A,C,_,_,_,_).
allowed(A,rows,drift(S,T),X,(0,0,0)) :- drifts(A,S,T), option(_,C), value(A,C,X), X != 0, not compared(A,C).
claim(A,rows,drift(S,T),turn,N+1,45+10*C) :- drifts(A,S,T), C = #count { across : S != 0; down : T != 0 },
                                             N = #count { E : apart(A,E,_,_,_,_), known(E) }, N > 2.
