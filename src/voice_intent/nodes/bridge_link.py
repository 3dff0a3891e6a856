"""The intent node's side of the bridge's interfaces."""

import asyncio
import time
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node

from voice_intent import action, msg, srv
from voice_intent.conversation.messages import Pose, Utterance
from voice_intent.conversation.ports import Clearance, Ending, Order, VehicleState
from voice_intent.flight.orders import Token
from voice_intent.nodes import topics
from voice_intent.nodes.calls import HandOver, call_service, send_goal
from voice_intent.nodes.convert import reason_from_msg, token_from_msg, token_to_msg
from voice_intent.plan.context import Px4Context
from voice_intent.plan.outcome import Outcome, Reason
from voice_intent.plan.schema import Action
from voice_intent.plan.validation import parse_plan

BRIDGE_SILENCE_S = 5.0
_POLL_S = 0.05


class BridgeLink:
    def __init__(self, node: Node, hand_over: HandOver) -> None:
        self.px4: Px4Context | None = None
        self.place_names: tuple[str, ...] = ()
        self._hand_over = hand_over
        self._latest: tuple[VehicleState, float] | None = None
        self._stop = node.create_publisher(msg.Stop, topics.STOP, topics.RELIABLE)
        self._check = node.create_client(srv.Check, topics.CHECK)
        self._fly = ActionClient(node, action.Fly, topics.FLY)

    def take_status(self, status: msg.Status) -> VehicleState:
        state = _state_from_msg(status)
        self._latest = state, time.monotonic()
        return state

    def is_alive(self) -> bool:
        return self._latest is not None and time.monotonic() - self._latest[1] < BRIDGE_SILENCE_S

    def state(self) -> VehicleState | None:
        if self._latest is None:
            return None
        state, arrived_s = self._latest
        return replace(state, age_s=state.age_s + time.monotonic() - arrived_s)

    def context(self) -> Px4Context | None:
        return self.px4

    def places(self) -> tuple[str, ...]:
        return self.place_names

    def stop(self, utterance: Utterance) -> None:
        self._stop.publish(
            msg.Stop(
                client_id=utterance.client_id,
                trace_id=utterance.trace_id,
                partial=not utterance.final,
            )
        )

    async def check(self, order: Order) -> Clearance:
        try:
            answer = await asyncio.wait_for(self._call_check(order), BRIDGE_SILENCE_S)
        except asyncio.TimeoutError:
            return Clearance(Reason('no_bridge'))
        if not answer.accepted:
            return Clearance(reason_from_msg(answer.reason) or Reason('no_bridge'))
        return Clearance(
            notes=tuple(filter(None, map(reason_from_msg, answer.notes))),
            start=_pose_from_msg(answer.start),
            path=tuple(map(_pose_from_msg, answer.path)),
            arms=answer.arms,
            takeoff_height_m=answer.takeoff_height_m,
            longest_leg_m=answer.longest_leg_m,
        )

    async def fly(self, order: Order, token: Token, read_back_at: Pose | None) -> Ending:
        goal = action.Fly.Goal(
            plan_id=order.plan_id,
            token=token_to_msg(token),
            read_back_at=[pose_to_msg(read_back_at)] if read_back_at else [],
            **_order_fields(order),
        )
        ended = asyncio.wrap_future(send_goal(self._hand_over, self._fly, goal))
        sent_s = running_s = time.monotonic()
        while not (await asyncio.wait([ended], timeout=_POLL_S * 4))[0]:
            assert self._latest
            state, arrived_s = self._latest
            if state.last_ending and state.last_ending.plan_id == order.plan_id:
                return state.last_ending
            if state.token.boot_id != token.boot_id:
                return Ending(Outcome.FAILED, Reason('bridge_restarted'))
            if state.plan_id == order.plan_id:
                running_s = max(sent_s, arrived_s)
            if time.monotonic() - running_s > BRIDGE_SILENCE_S:
                return Ending(Outcome.LINK_LOST, Reason('bridge_silent'))
        return _ending_from_msg(ended.result().outcome)

    async def _call_check(self, order: Order) -> Any:
        while not (self._check.service_is_ready() and self._fly.server_is_ready() and self._latest):
            await asyncio.sleep(_POLL_S)
        request = srv.Check.Request(**_order_fields(order))
        return await asyncio.wrap_future(call_service(self._hand_over, self._check, request))


def pose_to_msg(pose: Pose) -> msg.NedPose:
    return msg.NedPose(**pose._asdict())


def _pose_from_msg(pose: msg.NedPose) -> Pose:
    return Pose(pose.north_m, pose.east_m, pose.down_m, pose.heading_deg)


def _order_fields(order: Order) -> dict[str, str]:
    return {
        'request': order.request,
        'plan_json': order.plan.to_json() if order.plan else '',
        'client_id': order.client_id,
    }


def _ending_from_msg(outcome: msg.Outcome) -> Ending:
    return Ending(Outcome(outcome.name), reason_from_msg(outcome.reason), outcome.plan_id)


@lru_cache(maxsize=2)
def _actions(plan_json: str) -> tuple[Action, ...]:
    return parse_plan(plan_json).actions if plan_json else ()


def _state_from_msg(status: msg.Status) -> VehicleState:
    homed = status.home_valid and status.local_position_valid
    return VehicleState(
        token=token_from_msg(status.token),
        age_s=status.telemetry_age_s,
        connected=status.connected,
        control=status.control,
        mode=status.mode,
        armed=status.armed,
        airborne=status.airborne,
        moving=status.moving,
        on_wing=status.on_wing,
        above_home_m=status.above_home_m,
        north_of_home_m=status.pose.north_m - status.home.north_m if homed else float('nan'),
        east_of_home_m=status.pose.east_m - status.home.east_m if homed else float('nan'),
        latitude_deg=status.latitude_deg if status.global_position_valid else float('nan'),
        longitude_deg=status.longitude_deg,
        battery_fraction=status.battery_fraction,
        ready_to_arm=status.ready_to_arm,
        faults=tuple(status.faults),
        plan_id=status.plan_id,
        remaining=_actions(status.plan_json)[status.step_index :],
        resumable=_actions(status.resumable_plan_json),
        last_ending=_ending_from_msg(status.last_outcome) if status.last_outcome.name else None,
        last_stop_trace_id=status.last_stop_trace_id,
        last_stop_declined=status.last_stop_declined,
        last_stop_reason=reason_from_msg(status.last_stop_reason),
        warnings=tuple(filter(None, map(reason_from_msg, status.warnings))),
        client_ids=frozenset(status.client_ids),
    )
