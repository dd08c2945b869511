import Foundation
import Runnel
import RunnelSeeded
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly) struct SpliceListTests {
    private let list = Fake.Model()

    @Test func theDriverMatchesTheViewAfterEverySplice() {
        var random = SeededGenerator(seed: 2)
        for _ in 0..<300 {
            let rows = Fake.randomRows(using: &random)
            list.driver.show(rows)
            #expect(list.shown == rows)
        }
    }

    @Test func aChangedRowIsRedrawnNotSpliced() {
        list.driver.show(Fake.rows([1, 2]))
        list.driver.show([Fake.Row(id: 1), Fake.Row(id: 2, value: 1)])

        #expect(list.splices.count == 1)
        #expect(list.redraws == [1])
    }

    @Test func moreSplicesThanTheThresholdBecomeOne() {
        list.options.reloadThreshold = 2
        list.driver.show(Fake.rows(0..<9))
        list.driver.show(Fake.rows([1, 2, 3, 4, 5, 6, 7]))
        #expect(list.splices.count == 3)

        list.driver.show(Fake.rows([1, 3, 5, 7]))
        #expect(list.splices.dropFirst(3) == [Splice(position: 0, removed: 7, added: 4)])
    }

    @Test func snapshotsFromInsideAnUpdateNeitherNestNorDeepenTheStack() {
        var next = 0
        list.didSplice = { [unowned list] in
            next += 1
            if next <= 5000 { list.driver.show(Fake.rows([next])) }
        }
        list.driver.show(Fake.rows([0]))
        #expect(list.shown == Fake.rows([5000]))
    }

    @Test func snapshotsDuringADiffAreSkippedExceptTheNewest() async throws {
        let background = TestScheduler()
        list.options.diffScheduler = AnyScheduler(background)

        for id in 0..<100 { list.driver.show(Fake.rows([id])) }
        #expect(list.shown.isEmpty)
        #expect(background.pendingCount == 1)

        try await waitUntil(on: background) { list.shown == Fake.rows([99]) }
        #expect(list.splices.count == 2)
    }

    @Test func rowsAreComparedOnTheDiffScheduler() async throws {
        struct Probe: Identifiable, Equatable {
            let id = 0
            let queue: DispatchQueue
            static func == (lhs: Probe, rhs: Probe) -> Bool {
                dispatchPrecondition(condition: .onQueue(lhs.queue))
                return false
            }
        }
        final class View: SpliceListAdapter {
            var redrawCount = 0
            func splice(_ splice: Splice) {}
            func redrawElement(at index: Int) { redrawCount += 1 }
        }
        let (queue, view) = (DispatchQueue(label: "diffing"), View())
        let driver = ListDriver<Probe>(splicing: view, options: ListOptions(diffScheduler: AnyScheduler(queue)))

        driver.show([Probe(queue: queue)])
        driver.show([Probe(queue: queue)])

        try await waitUntil { view.redrawCount == 1 }
        #expect(driver.count == 1)
    }

    @Test func aViewCanPaceItsUpdates() {
        final class View: SpliceListAdapter {
            var nextFrame: (@MainActor () -> Void)?
            func splice(_ splice: Splice) {}
            func redrawElement(at index: Int) {}
            func finishUpdate(completion: @escaping @MainActor () -> Void) { nextFrame = completion }
        }
        let view = View()
        let driver = ListDriver<Fake.Row>(splicing: view)

        for id in 1...3 { driver.show(Fake.rows([id])) }
        #expect(driver.elements == Fake.rows([1]))

        view.nextFrame?()
        #expect(driver.elements == Fake.rows([3]))
    }
}
