// A cancel never waits, and never touches anyone else's subscription.
#if !canImport(Darwin)
import Foundation
import Runnel
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10))) struct CancellingTests {
    private let entered = DispatchSemaphore(value: 0)
    private let released = DispatchSemaphore(value: 0)

    /// Blocks as a callback does that wants a lock which the canceller holds.
    private func blockUntilCancelled() {
        entered.signal()
        released.wait()
    }

    private func cancel(_ token: any Cancellable, during delivery: @escaping () -> Void) async {
        var hasReturned = false
        let canceller = {
            entered.wait()
            token.cancel()
            hasReturned = true
            released.signal()
        }
        await Threads.race([delivery, canceller])
        #expect(hasReturned)
    }

    @Test(arguments: [true, false]) func cancellingATimerDoesNotWaitForItsTick(isAutomatic: Bool) async {
        await withVirtualTime { time in
            let timer = Timer.publish(every: 1, on: .main, in: .default)
            let ticks = isAutomatic ? timer.autoconnect().eraseToAnyPublisher() : timer.eraseToAnyPublisher()
            let token = ticks.sink { _ in blockUntilCancelled() }
            await cancel(isAutomatic ? token : timer.connect()) { time.advance(by: .seconds(1)) }
            token.cancel()
        }
    }

    @Test func cancellingDoesNotWaitForALineThatPrintIsWriting() async {
        struct Stream: TextOutputStream {
            let onText: (String) -> Void
            func write(_ text: String) { onText(text) }
        }
        let subject = PassthroughSubject<Int, Never>()
        var log = ""
        let stream = Stream {
            if $0.contains("value") { blockUntilCancelled() }
            log += $0
        }
        await cancel(subject.print(to: stream).sink { _ in }) { subject.send(1) }
        #expect(log.hasSuffix("receive value: (1)\nreceive cancel\n"))
    }

    @Test func aTimersNewcomerTicksThoughTheLastSubscriberIsLeaving() async {
        await withVirtualTime { time in
            let timers = (0..<200).map { _ in Timer.publish(every: 1, on: .main, in: .default).autoconnect() }
            let leavers = timers.map { $0.sink { _ in } }
            // `flatMap` subscribes on this timeline, whichever thread sends.
            let joins = PassthroughSubject<Int, Never>()
            let ticks = joins.flatMap { timers[$0] }.record()
            let leave = {
                for leaver in leavers {
                    entered.signal()
                    leaver.cancel()
                    released.wait()
                }
            }
            let join = {
                for index in timers.indices {
                    entered.wait()
                    joins.send(index)
                    released.signal()
                }
            }
            await Threads.race([leave, join])
            time.advance(by: .seconds(1))
            #expect(ticks.values.count == timers.count)
        }
    }
}
#endif
