# PX4's modes as pilots name them, by MAVROS's spelling.
MANUAL: 手动
ACRO: 特技
ALTCTL: 定高
POSCTL: 位置
STABILIZED: 自稳
OFFBOARD: 外部控制
AUTO.TAKEOFF: 起飞
AUTO.LOITER: 保持
AUTO.MISSION: 任务
AUTO.RTL: 返航
AUTO.LAND: 降落
AUTO.FOLLOW_TARGET: 跟随
AUTO.PRECLAND: 精准降落
