import Combine
import Foundation
import RunnelTesting
import Testing

/// Each case builds, runs and frees a large pipeline on a worker thread's small stack. Recursion would overflow that
/// stack. The time limit is no measure of speed; it stops a case whose cost has become quadratic.
@Suite(.deliberateDifference, .timeLimit(.minutes(10))) struct ScaleTests {
    struct Load: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let size: Int
        /// Should return `0..<size`.
        let run: @Sendable (Int) -> [Int]

        init(_ name: String, size: Int = 100_000, _ run: @escaping @Sendable (Int) -> [Int]) {
            testDescription = name
            self.size = size
            self.run = run
        }
    }

    static let loads: [Load] = [
        Load("retries") { size in
            var attempts = 0
            let flaky = Deferred {
                defer { attempts += 1 }
                return Record<Int, Fault>(output: [attempts], completion: .failure(.boom))
            }
            return drain(flaky.retry(size - 1))
        },
        Load("serial flatMap") { drain((0..<$0).publisher.flatMap(maxPublishers: .max(1)) { Just($0) }) },
        Load("serial flatMap of a buffer", size: 10_000) { size in
            let queued = (0..<size).publisher.buffer(size: size, prefetch: .byRequest, whenFull: .dropNewest)
            return drain(queued.flatMap(maxPublishers: .max(1)) { Just($0) })
        },
        Load("flatMap, one value at a time", size: 10_000) { sip((0..<$0).publisher.flatMap { Just($0) }) },
        Load("MergeMany") { drain(Publishers.MergeMany((0..<$0).map(Just.init))) },
        Load("MergeMany, one value at a time", size: 10_000) { sip(Publishers.MergeMany((0..<$0).map(Just.init))) },
        Load("a buffer, one value at a time") {
            sip((0..<$0).publisher.buffer(size: $0, prefetch: .byRequest, whenFull: .dropNewest))
        },
        Load("a buffer that drops its oldest") {
            drain((-$0..<$0).publisher.buffer(size: $0, prefetch: .byRequest, whenFull: .dropOldest))
        },
        Load("zip with one side far ahead", size: 10_000) {
            drain((0..<$0).publisher.zip((0..<$0).publisher).map(\.0))
        },
        Load("subscribers of one subject") { size in
            let subject = PassthroughSubject<Void, Never>()
            var heard: [Int] = []
            let tokens = (0..<size).map { number in subject.sink { heard.append(number) } }
            subject.send()
            for token in tokens { token.cancel() }
            subject.send()
            return heard
        },
        Load("subscribers that cancel as they hear", size: 10_000) { size in
            let subject = PassthroughSubject<Void, Never>()
            var heard: [Int] = []
            let tokens = (0..<size).map { number in subject.first().sink { heard.append(number) } }
            withExtendedLifetime(tokens) { subject.send() }
            return heard
        },
        Load("appends", size: 10_000) { drain(appended($0)) },
        Load("appends, one value at a time", size: 10_000) { sip(appended($0)) },
        Load("appends, cancelled half way", size: 10_000) { drain(appended($0 * 2).prefix($0)) },
        Load("prepends", size: 10_000) { size in
            let start = Empty<Int, Never>().eraseToAnyPublisher()
            return drain((0..<size).reversed().reduce(start) { $0.prepend($1).eraseToAnyPublisher() })
        },
    ]

    static let nestings: [Load] = [
        Load("a recursive append", size: 1_000) { size in
            func numbers(from first: Int) -> AnyPublisher<Int, Never> {
                if first == size { return Empty().eraseToAnyPublisher() }
                return Just(first).append(Deferred { numbers(from: first + 1) }).eraseToAnyPublisher()
            }
            return drain(numbers(from: 0))
        },
        Load("a chain of flatMaps", size: 1_000) { size in
            let chain = (0..<size).reduce(Just([Int]()).eraseToAnyPublisher()) { chain, number in
                chain.flatMap { Just($0 + [number]) }.eraseToAnyPublisher()
            }
            return drain(chain.flatMap(\.publisher))
        },
    ]

    @Test(arguments: loads) func theStackStaysFlat(load: Load) async {
        await verify(load, stackSize: 512 * 1024)
    }

    /// The depth that docs/compatibility.md promises on a stack of the usual size.
    @Test(arguments: nestings) func nestedPipelinesReachTheStatedDepth(load: Load) async {
        await verify(load, stackSize: 8 * 1024 * 1024)
    }

    private func verify(_ load: Load, stackSize: Int) async {
        let values: [Int] = await withCheckedContinuation { continuation in
            let worker = Thread { continuation.resume(returning: load.run(load.size)) }
            worker.stackSize = stackSize
            worker.start()
        }
        let isRight = values.elementsEqual(0..<load.size)
        #expect(isRight, "\(values.count) values, starting \(values.prefix(5))")
    }

    private static func appended(_ size: Int) -> AnyPublisher<Int, Never> {
        (0..<size).reduce(Empty().eraseToAnyPublisher()) { $0.append(Just($1)).eraseToAnyPublisher() }
    }

    private static func drain<Failure>(_ publisher: some Publisher<Int, Failure>) -> [Int] {
        publisher.record().values
    }

    private static func sip(_ publisher: some Publisher<Int, Never>) -> [Int] {
        let recorder = publisher.record(demand: .none)
        for _ in 0...100_000 where !recorder.isFinished { recorder.request(.max(1)) }
        return recorder.values
    }
}
