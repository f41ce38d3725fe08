% drift: figures of different forms turn steadily across the matrix. One form's upright says nothing of another's, so
% each figure is compared with those of its own form, wherever they lie.
% Reads maps/4, angle/3, value/3 and offered/2. Defines allows/4.

% kin(Argument,Columns,Rows,Value,Value,Filling): two figures of one form, and how far apart they are.
drifting(A) :- decisive(rows), varied(A), angle(A,_,_), not steady(A,rows,move), not steady(A,columns,move).
kin(A,(E-1)\K-(C-1)\K,(E-1)/K-(C-1)/K,X,Y,none) :- drifting(A), value(A,C,X), maps(A,X,Y,_), value(A,E,Y), C < E,
                                        grid(_,K).
kin(A,(B-1)\K-(C-1)\K,(B-1)/K-(C-1)/K,X,Z,Z) :- drifting(A), value(A,C,X), maps(A,X,Z,_), offered(A,Z), blank(B),
                                        grid(_,K).
turned(A,X,Y,Degrees) :- drifting(A), maps(A,X,Y,M), angle(A,M,Degrees).

% rate(Across,Down): the turn from one cell to the next.
rate(S,(0;S;360-S); 0,S) :- drifting(_), S = (45;90;135;180;225;270;315).
rich(A) :- drifting(A), #count { I,J,X,Y : kin(A,I,J,X,Y,none) } > 3.
drifts(A,S,T) :- rich(A), rate(S,T), turned(A,X,Y,(I*S+J*T+7200)\360) : kin(A,I,J,X,Y,none).
allows(A,(drifting,rows),drift(S,T),Z) :- drifts(A,S,T), kin(A,_,_,_,_,Z), Z != none,
                                          turned(A,X,Z,(I*S+J*T+7200)\360) : kin(A,I,J,X,Z,Z).
foretells((drifting,rows),5).
price(drift(S,T),turn,0,45) :- drifts(_,S,T).
