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
        try marbles.expect(sources("a--d|", "-b|", "--c---|").mergeAll(), "abcd--|")
    }

    @Test func combineLatestKeepsTheCollectionsOrder() throws {
        let rows = try sources("--a-b|", "1-----2|", "-x|").combineLatestAll().map { $0.joined() }
        try marbles.expect(rows, "--p-q-r|", values: ["p": "a1x", "q": "b1x", "r": "b2x"])
    }

    @Test func zipFinishesOnceAFinishedSideIsUsedUp() throws {
        let sides = try sources("ab|", "--1-2-3")
        try marbles.expect(sides.zipAll().map { $0.joined() }, "--p-(q|)", values: ["p": "a1", "q": "b2"])
        try sides[1].expectSubscriptions("^---!")
    }

    @Test func aFailureCancelsTheOtherSides() throws {
        let operators: [([MarbleSource<String, Fault>]) -> AnyPublisher<[String], Fault>] = [
            { $0.zipAll() }, { $0.combineLatestAll() },
        ]
        for combine in operators {
            let sides = try sources("a----b", "--#")
            try marbles.expect(combine(sides), "--#")
            try sides[0].expectSubscriptions("^-!")
        }
    }

    @Test func zipPullsEndlessSequencesOnlyAsFarAsItIsAsked() {
        let recorder = [(1...).publisher, (10...).publisher].zipAll().record(demand: .max(1))
        recorder.request(.max(1))
        #expect(recorder.values == [[1, 10], [2, 11]])
    }

    @Test func nilIsAValueLikeAnyOther() {
        let sides = [Just<Int?>(nil), Just(2)]
        #expect(sides.combineLatestAll().record().values == [[nil, 2]])
        #expect(sides.zipAll().record().values == [[nil, 2]])
    }

    @Test func anEmptyCollectionFinishes() {
        let none: [Just<Int>] = []
        let recorders = [none.combineLatestAll(), none.zipAll(), none.mergeAll().collect(1).eraseToAnyPublisher()].map {
            $0.record()
        }
        #expect(recorders.map(\.values) == [[[]], [], []])
        #expect(recorders.allSatisfy { $0.isFinished })
    }

    @Test(.timeLimit(.minutes(10))) func tenThousandPublishersFitAWorkerThreadsStack() async {
        let numbers = Array(0..<10_000)
        let results: [[[Int]]] = await withCheckedContinuation { continuation in
            let worker = Thread {
                let sides = numbers.map(Just.init)
                let all = [sides.combineLatestAll(), sides.zipAll(), sides.mergeAll().collect().eraseToAnyPublisher()]
                continuation.resume(returning: all.map { $0.record().values })
            }
            worker.stackSize = 512 * 1_024
            worker.start()
        }
        #expect(results == [[numbers], [numbers], [numbers]])
    }
}

@Test func theStandardLibrarysZipIsNotHiddenInsideACollection() {
    #expect([1, 2, 4].gaps == [1, 2])
}

extension [Int] {
    fileprivate var gaps: [Int] { zip(self, dropFirst()).map { $1 - $0 } }
}
