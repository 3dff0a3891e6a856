-- A sessions file of format 1, which every later release must open. Never edit it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE sessions (
    channel TEXT NOT NULL,
    id TEXT NOT NULL,
    saved_unix_s REAL NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (channel, id)
);
INSERT INTO "sessions" VALUES('guide','api',1800000000.0,'{"turn_count":2,"guide":"contact_lens","language":"zh","place":{"fingerprint":"c9531cfdf39fe43d","path":["START","OPEN_PACKAGE","TAKE_OUT_LENS"],"turns":[["已洗手","请查看镜片的外包装：应当密封完好，并且在有效期内。请回答“包装正常”或“包装异常”。"],["包装正常","打开包装，用指腹轻轻把镜片取出来，放在食指的指尖上。请回答“已取出”。"]],"quit":false}}');
INSERT INTO "sessions" VALUES('voice','voice',1800000000.0,'{"turn_count":5,"language":"en","kind":"quiz","guide":"","active":true,"places":{"preflight":{"fingerprint":"d7b6691a04e46c8e","path":["SITE","AIRFRAME"],"turns":[["clear","Airframe, with the battery unplugged. The frame, arms, legs, GPS mast and payload are tight and secure. Say \"secure\" or \"problem\"."]],"quit":false}},"sitting":{"question_names":["rc_loss","return_altitude","toilet_bowl","calibration_site","swollen_battery"],"position":1,"marks":{"rc_loss":2},"made_points":[0]},"last_diagnosis_stages":[]}');
CREATE INDEX sessions_by_age ON sessions (saved_unix_s);
COMMIT;
