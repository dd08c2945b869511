import Foundation
import RunnelOperators
import RunnelTesting
import Testing

@Suite struct CollectionTests {
    let marbles = Marbles()

    private func sources(_ diagrams: String...) throws -> [MarbleSource<String, Fault>] {
        try diagrams.map { try marbles.cold($0, failure: Fault.fatal) }
    }

    @Test func mergeInterleaves() throws {
        try marbles.expect(sources("a--d|", "-b|", "--c---|").merge(), "abcd--|")
    }

    @Test func combineLatestKeepsTheCollectionsOrder() throws {
        let rows = try sources("--a-b|", "1-----2|", "-x|").combineLatest().map { $0.joined() }
        try marbles.expect(rows, "--p-q-r|", values: ["p": "a1x", "q": "b1x", "r": "b2x"])
    }

    @Test func zipFinishesOnceAFinishedSideIsUsedUp() throws {
        let sides = try sources("ab|", "--1-2-3")
        try marbles.expect(sides.zip().map { $0.joined() }, "--p-(q|)", values: ["p": "a1", "q": "b2"])
        try sides[1].expectSubscriptions("^---!")
    }

    @Test func aFailureCancelsTheOtherSides() throws {
        let operators: [([MarbleSource<String, Fault>]) -> AnyPublisher<[String], Fault>] = [
            { $0.zip() }, { $0.combineLatest() },
        ]
        for combine in operators {
            let sides = try sources("a----b", "--#")
            try marbles.expect(combine(sides), "--#")
            try sides[0].expectSubscriptions("^-!")
        }
    }

    @Test func zipPullsEndlessSequencesOnlyAsFarAsItIsAsked() {
        let recorder = [(1...).publisher, (10...).publisher].zip().record(demand: .max(1))
        recorder.request(.max(1))
        #expect(recorder.values == [[1, 10], [2, 11]])
    }

    @Test func nilIsAValueLikeAnyOther() {
        let sides = [Just<Int?>(nil), Just(2)]
        #expect(sides.combineLatest().record().values == [[nil, 2]])
        #expect(sides.zip().record().values == [[nil, 2]])
    }

    @Test func anEmptyCollectionFinishes() {
        let none: [Just<Int>] = []
        let recorders = [none.combineLatest(), none.zip(), none.merge().collect(1).eraseToAnyPublisher()].map {
            $0.record()
        }
        #expect(recorders.map(\.values) == [[[]], [], []])
        #expect(recorders.allSatisfy { $0.isFinished })
    }

    @Test(.timeLimit(.minutes(1))) func tenThousandPublishersFitAWorkerThreadsStack() async {
        let numbers = Array(0..<10_000)
        let results: [[[Int]]] = await withCheckedContinuation { continuation in
            let worker = Thread {
                let sides = numbers.map(Just.init)
                let all = [sides.combineLatest(), sides.zip(), sides.merge().collect().eraseToAnyPublisher()]
                continuation.resume(returning: all.map { $0.record().values })
            }
            worker.stackSize = 512 * 1_024
            worker.start()
        }
        #expect(results == [[numbers], [numbers], [numbers]])
    }
}
