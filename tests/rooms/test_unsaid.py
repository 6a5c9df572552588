from contextlib import closing
from unittest.mock import Mock

import numpy as np

from narrator.config import VoiceSettings
from narrator.rooms.live import LiveRoom


def test_a_public_line_is_unsaid_until_all_before_it_has_played():
    device, voice = Mock(unplayed=0), Mock()
    device.play = lambda *_: setattr(device, "unplayed", device.unplayed + 1)
    voice.remembered.return_value = np.zeros(1, np.float32)
    with closing(LiveRoom(device, voice, None, VoiceSettings())) as room:
        room.say("One. Two.")
        room.say("A secret.", secret=True)
        room.say("Three.")
        room.say("Four.")
        counts = []
        for device.unplayed in (5, 4, 3, 2, 1):
            counts.append(room.unsaid)
        assert counts == [2, 2, 2, 1, 0]
