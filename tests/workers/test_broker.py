from storage.records import Queue, Stage
from workers.broker import Broker
from workers.settings import Settings


def test_answers_stay_right_after_a_ping_that_nobody_answers(redis_server):
    broker = Broker(Settings(broker_url=redis_server.url))
    broker.publish(Queue.MATCH, [(1, Stage.READ), (2, Stage.SELECT)])
    broker.expect_worker("store", 60)
    assert broker.workers("store", patience=0.1) == []
    assert [broker.length(queue) for queue in Queue] == [0, 2, 0]
    assert (broker.expects_worker("store"), broker.expects_worker("other")) == (True, False)
