import Runnel
import RunnelSeeded
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly) struct BatchListTests {
    private let table = Fake.Table()

    @Test func aBoundListFollowsItsPublisher() {
        let sections = CurrentValueSubject<[Fake.Section], Never>([Fake.section([1, 2, 3])])
        let binding = sections.bind(to: table.driver.snapshots)
        table.endAnimations()

        sections.value = [Fake.section([2, 3, 1])]

        #expect(table.shown == sections.value)
        #expect(table.batches.last?.rows.moves.count == 1)
        #expect(table.reloadCount == 0)
        binding.cancel()
    }

    @Test func snapshotsDuringAnAnimationAreSkippedExceptTheNewest() {
        for id in 0..<100 { table.driver.show([Fake.section([id])]) }
        #expect(table.shown == [Fake.section([0])])

        table.endAnimations()

        #expect(table.shown == [Fake.section([99])])
        #expect(table.batches.count == 2)
    }

    @Test func theNextSnapshotWaitsForEveryStageThoughOneCompletesTwice() {
        table.driver.show([Fake.section([1])])
        table.endAnimations()
        table.driver.show([Fake.section([1], id: 1)])
        table.driver.show([])
        #expect(table.animations.count == 3)

        for stage in [0, 0, 1] { table.animations[stage]() }
        #expect(table.shown == [Fake.section([1], id: 1)])

        table.animations[2]()
        #expect(table.shown.isEmpty)
    }

    @Test(arguments: [(3, 0), (4, 1)])
    func moreChangesThanTheThresholdReload(changes: Int, reloads: Int) {
        table.options.reloadThreshold = 3
        table.driver.show([Fake.section([])])
        table.endAnimations()

        table.driver.show([Fake.section(Array(0..<changes))])

        #expect(table.reloadCount == reloads)
        #expect(table.shown.first?.rows.count == changes)
    }

    @Test func aListThatIsOffScreenReloads() {
        table.isOnScreen = false
        table.driver.show([Fake.section([1])])
        table.driver.show([Fake.section([2])])

        #expect(table.batches.isEmpty)
        #expect(table.reloadCount == 2)
        #expect(table.shown == [Fake.section([2])])
    }

    @Test func anEqualSnapshotLeavesTheViewAlone() {
        table.driver.show([Fake.section([1])])
        table.endAnimations()
        table.driver.show([Fake.section([1])])
        #expect(table.batches.count == 1)

        table.driver.show([])
        #expect(table.shown.isEmpty)
    }

    @Test func aListThatLeavesTheScreenDuringADiffReloads() async throws {
        let background = TestScheduler()
        table.options.diffScheduler = AnyScheduler(background)
        table.driver.show([Fake.section([1])])
        table.isOnScreen = false

        try await waitUntil(on: background) { table.reloadCount == 1 }

        #expect(table.batches.isEmpty)
    }

    @Test func theListEndsOnTheNewestDataWheneverAnimationsEnd() {
        var random = SeededGenerator(seed: 1)
        var newest: [Fake.Section] = []
        table.options.reloadThreshold = 25
        for step in 1...300 {
            newest = (0..<4).shuffled(using: &random).prefix(3).map {
                Fake.Section(header: $0, rows: Fake.randomRows(using: &random))
            }
            table.isOnScreen = Int.random(in: 0..<10, using: &random) > 0
            table.driver.show(newest)
            if Bool.random(using: &random) { table.endAnimations() }
            guard step.isMultiple(of: 5) else { continue }
            while !table.animations.isEmpty { table.endAnimations() }
            #expect(table.shown == newest)
        }
    }

    @Test func neitherABindingNorAnAnimationKeepsTheViewAlive() throws {
        let sections = CurrentValueSubject<[Fake.Section], Never>([Fake.section([1])])
        var kept: [Any] = []
        try withLeakCheck { leaks in
            let table = leaks.track(Fake.Table())
            kept = [sections.bind(to: leaks.track(table.driver).snapshots), table.animations]
        }
        #expect(kept.count == 2)
    }
}
