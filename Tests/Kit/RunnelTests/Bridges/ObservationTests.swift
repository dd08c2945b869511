import Observation
import RunnelSimulation
import RunnelTesting
import Testing

@available(iOS 17, macOS 14, *)
@MainActor
@Observable
private final class Trip {
    var city = "Paris"
    var nights = 1
    var note: String?

    var summary: String { "\(nights) in \(city)" }
}

@MainActor
@Suite(.simulatedStrictly) struct ObservationTests {
    @available(iOS 17, macOS 14, *)
    @Test func aPropertyPublishesItsValueAfterEachBurstOfChanges() async {
        let trip = Trip()
        let summaries = trip.publisher(observing: \.summary).record()
        let notes = trip.publisher(observing: \.note).record()
        trip.city = "Oslo"
        trip.nights = 2
        await nextMainTurn()
        trip.nights = 3
        await nextMainTurn()
        summaries.cancel()
        trip.nights = 4
        await nextMainTurn()
        #expect(summaries.values == ["1 in Paris", "2 in Oslo", "3 in Oslo"])
        #expect(notes.values == [nil])
        #expect(!notes.isFinished)
    }

    @available(iOS 17, macOS 14, *)
    @Test func anObservableModelBindsBothWays() async {
        let (trip, entry) = (Trip(), FakeEntry())
        let token = entry.text.bind(to: trip, \.city)
        entry.type("Oslo")
        #expect(trip.city == "Oslo")
        await nextMainTurn()
        trip.city = "Lima"
        await nextMainTurn()
        token.cancel()
        #expect(entry.writes == ["Paris", "Lima"])
    }

    @available(iOS 17, macOS 14, *)
    @Test func theModelIsHeldWeakly() throws {
        let bag = CancellableBag()
        try withLeakCheck { leaks in leaks.track(Trip()).publisher(observing: \.city).sink { _ in }.store(in: bag) }
        bag.cancel()
    }
}
