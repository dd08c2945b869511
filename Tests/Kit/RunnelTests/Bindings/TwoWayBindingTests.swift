import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
private final class Model: ObservableObject {
    @Published var city = "Paris"
    @Published var other = 0
    @Published var code = "" {
        didSet { if code != code.uppercased() { code = code.uppercased() } }
    }

    var readOnly: String {
        get { "fixed" }
        set {}
    }
}

@MainActor
@Suite(.simulatedStrictly) struct TwoWayBindingTests {
    private let model = Model()
    let entry = FakeEntry()
    let bag = CancellableBag()

    @Test func theControlStartsFromTheModelAndDoesNotWriteBack() {
        let cities = model.$city.record()
        entry.text.bind(to: model, \.city).store(in: bag)
        #expect(entry.contents == "Paris")
        #expect(cities.values == ["Paris"])
    }

    @Test func anEditReachesTheModelOnceAndLeavesTheCaretAlone() async {
        entry.text.bind(to: model, \.city).store(in: bag)
        let cities = model.$city.dropFirst().record()
        entry.type("Oslo")
        #expect(model.city == "Oslo")

        await nextMainTurn()
        #expect(cities.values == ["Oslo"])
        #expect(entry.writes == ["Paris"])
    }

    @Test func theModelsChangeReachesTheControlWithoutEcho() async {
        entry.text.bind(to: model, \.city).store(in: bag)
        let cities = model.$city.dropFirst().record()
        model.city = "Lima"
        await nextMainTurn()
        #expect(entry.writes == ["Paris", "Lima"])
        #expect(cities.values == ["Lima"])
    }

    @Test func anEditThatOvertakesTheModelsChangeWinsOnBothSides() async {
        entry.text.bind(to: model, \.city).store(in: bag)
        model.city = ""
        entry.type(entry.contents + "!")
        await nextMainTurn()
        #expect([model.city, entry.contents] == ["Paris!", "Paris!"])
    }

    @Test func givenThePropertysPublisherTheControlFollowsAtOnce() async {
        entry.text.bind(to: model, \.city, changes: model.$city).store(in: bag)
        let cities = model.$city.dropFirst().record()
        model.city = ""
        entry.type(entry.contents + "O")
        await nextMainTurn()
        #expect(cities.values == ["", "O"])
        #expect(entry.writes == ["Paris", ""])
    }

    @Test func givenThePropertysPublisherTheControlStillEndsOnWhatWasStored() async {
        entry.text.bind(to: model, \.code, changes: model.$code).store(in: bag)
        model.code = "no"
        #expect(entry.contents == "NO")
        entry.type("fr")
        await nextMainTurn()
        #expect(entry.contents == "FR")

        // `@Published` stores the outer value last, though it announces the inner one last.
        model.$code.filter { $0 == "UK" }.bind(to: model) { model, _ in model.code = "GB" }.store(in: bag)
        model.code = "UK"
        await nextMainTurn()
        #expect(entry.contents == model.code)
    }

    @Test func twoModelsBoundToEachOtherEachNotifyOnce() async {
        let twin = Model()
        ControlProperty(twin, \.city, changes: twin.objectDidChange).bind(to: model, \.city).store(in: bag)
        let cities = [model, twin].map { $0.$city.dropFirst().record() }

        twin.city = "Oslo"
        await nextMainTurn()
        model.city = "Lima"
        await nextMainTurn()
        await nextMainTurn()
        #expect(cities.map(\.values) == [["Oslo", "Lima"], ["Oslo", "Lima"]])
    }

    @Test func theControlFollowsAModelThatChangesTheEdit() async {
        entry.text.bind(to: model, \.code).store(in: bag)
        entry.type("fr")
        await nextMainTurn()
        #expect(entry.contents == "FR")
    }

    @Test func theControlFollowsAModelThatSilentlyRefusesTheEdit() async {
        entry.text.bind(to: model, \.readOnly).store(in: bag)
        entry.type("changed")
        await nextMainTurn()
        #expect(entry.contents == "fixed")
    }

    @Test func retypingAValueThatTheModelHasJustClearedReachesIt() async {
        entry.text.bind(to: model, \.city).store(in: bag)
        model.city = ""
        await nextMainTurn()
        entry.type("Paris")
        #expect(model.city == "Paris")
    }

    @Test func anotherPropertysChangeDoesNotOverwriteAnUnfinishedEdit() async {
        let committed = PassthroughSubject<Void, Never>()
        let draft = Model()
        ControlProperty(draft, \.city, changes: committed).bind(to: model, \.city).store(in: bag)
        draft.city = "Os"
        model.other = 1
        await nextMainTurn()
        #expect(draft.city == "Os")
    }

    @Test(arguments: [true, false])
    func nothingCrossesOnceTheBindingHasEnded(byCancelling: Bool) async {
        entry.text.bind(to: model, \.code).store(in: bag)
        entry.type("fr")
        if byCancelling { bag.cancel() } else { entry.changed.send(completion: .finished) }
        await nextMainTurn()
        #expect(entry.contents == "fr")
        entry.type("no")
        #expect(model.code == "FR")
    }

    @Test func bothEndsAreHeldWeakly() throws {
        try withLeakCheck { leaks in
            let (entry, model) = (leaks.track(FakeEntry()), leaks.track(Model()))
            entry.text.bind(to: model, \.city).store(in: bag)
            entry.text.bind(to: model, \.city, changes: model.$city).store(in: bag)
        }
    }

    @Test func aControlPublishesItsValueAndThenEachDifferentOne() {
        let texts = entry.text.publisher.record()
        for text in ["a", "a", "ab"] { entry.type(text) }
        entry.changed.send(completion: .finished)
        #expect(texts.values == ["", "a", "ab"])
        #expect(texts.isFinished)
    }

    @Test func aOneWayBindingSkipsWhatTheControlAlreadyShows() {
        model.$city.bind(to: entry.text).store(in: bag)
        model.city = "Paris"
        entry.type("Oslo")
        #expect(entry.writes == ["Paris"])
        #expect(model.city == "Paris")
    }

    @Test func aMappedPropertyKeepsTheUsersSpelling() async {
        entry.text.map(get: { Int($0) ?? 0 }, set: { String($0) }).bind(to: model, \.other).store(in: bag)
        entry.type("007")
        await nextMainTurn()
        #expect(model.other == 7)
        #expect(entry.contents == "007")

        model.other = 8
        await nextMainTurn()
        #expect(entry.contents == "8")
    }
}
