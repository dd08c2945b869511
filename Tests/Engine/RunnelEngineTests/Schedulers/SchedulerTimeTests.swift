import Combine
import Foundation
import Testing

@Suite struct SchedulerTimeTests {
    typealias Uptime = DispatchQueue.SchedulerTimeType

    private func json(_ value: some Encodable) throws -> String {
        String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
    }

    private func uptime(_ nanoseconds: UInt64) -> Uptime {
        Uptime(DispatchTime(uptimeNanoseconds: nanoseconds))
    }

    @Test func dispatchStridesCountNanosecondsAndSaturate() {
        let cases: [(Uptime.Stride, Int)] = [
            (2, 2_000_000_000), (0.25, 250_000_000), (.milliseconds(3), 3_000_000), (.microseconds(-4), -4_000),
            (.seconds(Int.max), .max), (.seconds(Int.min), .min), (.seconds(1e30), .max), (.seconds(-1e30), .min),
            (.init(.never), .max), (.init(.milliseconds(5)), 5_000_000),
        ]
        for (stride, nanoseconds) in cases {
            #expect(stride.magnitude == nanoseconds)
        }
        #expect(Uptime.Stride(exactly: 3 as UInt8)?.magnitude == 3_000_000_000)
        #expect(Uptime.Stride(exactly: UInt64.max) == nil)
        #expect(Uptime.Stride.seconds(1).timeInterval == .nanoseconds(1_000_000_000))
    }

    @Test func dispatchStridesDoArithmetic() {
        let (second, tick): (Uptime.Stride, Uptime.Stride) = (1, .nanoseconds(18))
        let results: [Uptime.Stride] = [second + tick, tick - second, tick * .microseconds(1)]
        #expect(results.map(\.magnitude) == [1_000_000_018, -999_999_982, 0])
        #expect(tick < second)
    }

    @Test func uptimeStopsAtItsEnds() {
        let (early, late, never) = (uptime(1_000), uptime(5_000), Uptime(.distantFuture))
        let distances = [(early, late), (late, early), (early, never), (never, early), (never, never)].map {
            $0.distance(to: $1).magnitude
        }
        #expect(distances == [4_000, -4_000, .max, .max, 0])
        #expect(early.advanced(by: .nanoseconds(4_000)) == late)
        #expect(early.advanced(by: .nanoseconds(.max)) == never)
        #expect(early.advanced(by: .seconds(-1)) == uptime(1))
        #expect([never, late, early].sorted() == [early, late, never])
    }

    @Test func wallClockTimesCountSeconds() {
        var stride: RunLoop.SchedulerTimeType.Stride = .milliseconds(250)
        stride += 1
        stride *= 2
        stride -= 0.5
        #expect(stride.timeInterval == 2)

        let start = OperationQueue.SchedulerTimeType(Date(timeIntervalSinceReferenceDate: 10))
        let end = start.advanced(by: .microseconds(500_000))
        #expect(end.date.timeIntervalSinceReferenceDate == 10.5)
        #expect(end.distance(to: start).timeInterval == -0.5)
        #expect(start < end)
    }

    @Test func immediateStridesKeepLiteralsButNotUnits() {
        let strides: [ImmediateScheduler.SchedulerTimeType.Stride] = [.seconds(5), .nanoseconds(5), 3, 2.9, .init(4)]
        #expect(strides.map(\.magnitude) == [0, 0, 3, 2, 4])
        #expect((strides[2] * strides[4] - strides[3]).magnitude == 10)

        let now = ImmediateScheduler.shared.now
        #expect(now.advanced(by: 7) == now)
    }

    @Test func timesAndStridesEncodeAsApplesDo() throws {
        #expect(try json(uptime(42)) == "42")
        #expect(try json(Uptime.Stride.nanoseconds(7)) == #"{"_nanoseconds":7}"#)
        #expect(try json(RunLoop.SchedulerTimeType(Date(timeIntervalSinceReferenceDate: 8))) == #"{"date":8}"#)
        #expect(try json(OperationQueue.SchedulerTimeType.Stride(1.5)) == #"{"magnitude":1.5}"#)
        #expect(try json(ImmediateScheduler.SchedulerTimeType.Stride(3)) == #"{"magnitude":3}"#)
        #expect(try JSONDecoder().decode(Uptime.self, from: Data("42".utf8)) == uptime(42))
    }
}
