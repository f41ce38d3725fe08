% Shows the windows to the operators, and finds those that hold in all of them.
% Reads value/3, reading/4, the grid's windows and fits/3. Defines pair/4, ends/2, model/5, upto/4, allowed/5, holds/3.
%
% An operator is written once, as fits(Line,Operator,Z): a line that opens with pair(Line,Argument,X,Y) may end in Z.
% That finds the rule where Z is known, judges the options, and predicts the blank. An operator that cannot work Z out
% tests ends(Line,Z). One that compares lines reads the first, model(Argument,Way,X,Y,Z).

% A line is at(Argument,Way,Window,Reading). A reading (Cost,Cell,Value) puts another value in a cell; (0,0,0) is none.
due(A,W,K) :- argument(A,_G,_T), eager(W,K).
due(A,W,K+1) :- upto(A,W,K,_Op), lazy(W).
pair(at(A,W,K,(0,0,0)),A,X,Y) :- due(A,W,K), opens(W,K,C,E), value(A,C,X), value(A,E,Y).
pair(at(A,W,K,R),A,X,Y) :- reading(A,C,X,R), opens(W,K,C,E), due(A,W,K), value(A,E,Y).
pair(at(A,W,K,R),A,X,Y) :- reading(A,E,Y,R), opens(W,K,C,E), due(A,W,K), value(A,C,X).

ends(at(A,W,K,R),Z) :- pair(at(A,W,K,R),A,_X,_Y), closes(W,K,F), value(A,F,Z).
ends(at(A,W,K,R),Z) :- pair(at(A,W,K,R),A,_X,_Y), final(W,K), option(_O,C), value(A,C,Z).
ends(at(A,W,K,(0,0,0)),Z) :- reading(A,F,Z,_R), closes(W,K,F), due(A,W,K).

% The first line is a model only as it was read: some other reading of it would fit the next line by chance.
model(A,W,X,Y,Z) :- pair(at(A,W,1,(0,0,0)),A,X,Y), closes(W,1,F), value(A,F,Z), shape(W,_K,_N), not sole(W).

% An operator holds if it fits every window. It allows whatever it would have the blank end in.
upto(A,W,0,Op) :- sole(W), fits(at(A,W,1,_R),Op,_Z).
upto(A,W,1,Op) :- ends(at(A,W,1,R),Z), fits(at(A,W,1,R),Op,Z).
upto(A,W,K+1,Op) :- upto(A,W,K,Op), fits(at(A,W,K+1,R),Op,Z), ends(at(A,W,K+1,R),Z), not final(W,K+1).
allowed(A,W,Op,Z,R) :- final(W,K), upto(A,W,K-1,Op), fits(at(A,W,K,R),Op,Z).
holds(A,W,Op) :- allowed(A,W,Op,_Z,_R).
