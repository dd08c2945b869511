import Observation
import RunnelTesting
import Testing

private struct Unequatable { var number = 0 }

@MainActor
private final class Leaf: ObservableObject {
    @Published var text = ""
    @Published var unequatable = Unequatable()
}

@available(iOS 17, macOS 14, *)
@MainActor
@Observable
private final class Branch {
    var text = ""
    var unequatable = Unequatable()
    var leaf = Leaf()
    var field = ValidatedField("")
}

@available(iOS 17, macOS 14, *)
@MainActor
private final class Trunk: ObservableObject {
    @Published var branch = Branch()
}

@MainActor
private final class Owner: ObservableObject {
    @Published var one = Leaf()
    @Published var optional: Leaf? = Leaf()
    @Published var many = [Leaf(), Leaf()]
}

@MainActor
struct MixedModelTests {
    let entry = FakeEntry()
    let bag = CancellableBag()

    /// Makes each change in turn, and checks that the control follows the path after it.
    private func check<Model>(_ model: Model, _ path: ReferenceWritableKeyPath<Model, String>, _ changes: [() -> Void])
        async
    {
        for change in [{}] + changes {
            change()
            await nextMainTurn()
            #expect(entry.contents == "")
            model[keyPath: path] = "new"
            await nextMainTurn()
            #expect(entry.contents == "new")
            entry.type("typed")
            #expect(model[keyPath: path] == "typed")
            model[keyPath: path] = "new"
            await nextMainTurn()
            #expect(entry.contents == "new")
        }
        bag.cancel()
    }

    @available(iOS 17, macOS 14, *)
    @Test func aBindingFromAnObservableObjectFollowsEitherKindOfChild() async {
        for path in [\Trunk.branch.text, \.branch.leaf.text, \.branch.field.value] {
            let trunk = Trunk()
            entry.text.bind(to: trunk, path).store(in: bag)
            let replaceParts = { (trunk.branch.text, trunk.branch.leaf, trunk.branch.field) = ("", .init(), .init("")) }
            await check(trunk, path, [{ trunk.branch = Branch() }, replaceParts])
        }
    }

    @available(iOS 17, macOS 14, *)
    @Test func aBindingFromAnObservableModelFollowsEitherKindOfChild() async {
        for path in [\Branch.leaf.text, \.field.value] {
            let branch = Branch()
            entry.text.bind(to: branch, path).store(in: bag)
            await check(branch, path, [{ (branch.leaf, branch.field) = (Leaf(), ValidatedField("")) }])
        }
    }

    @available(iOS 17, macOS 14, *)
    @Test func aChildsChangeIsPublishedOnceAndOnlyWhereItShows() async {
        let branch = Branch()
        let own = branch.publisher(observing: \.unequatable).record()
        let childs = branch.publisher(observing: \.leaf.unequatable).record()
        let values = branch.publisher(observing: \.field.value).record()
        for change in [{ branch.leaf.unequatable.number = 1 }, { branch.field.value = "a" }, branch.field.touch] {
            change()
            for _ in 1...2 { await nextMainTurn() }
        }
        #expect(own.values.count == 1)
        #expect(childs.values.map(\.number) == [0, 1])
        #expect(values.values == ["", "a"])
    }

    @available(iOS 17, macOS 14, *)
    @Test func aPublisherFinishesWhenItsModelIsFreedThoughAChildLivesOn() async {
        var branch: Branch? = Branch()
        let field = branch?.field
        let recorders = [\Branch.text, \.field.value, \.leaf.text].compactMap {
            branch?.publisher(observing: $0).record()
        }
        branch?.publisher(observing: \.text).record().cancel()
        branch?.text = "a"
        await nextMainTurn()
        #expect(recorders.map(\.isFinished) == [false, false, false])
        branch = nil
        await nextMainTurn()
        #expect(recorders.map(\.isFinished) == [true, true, true])
        withExtendedLifetime(field) {}
    }

    @Test func aStateTypeIsBothKindsOfModelAndItsCallsAreNotAmbiguous() {
        let field = ValidatedField("a")
        entry.text.bind(to: field, \.value).store(in: bag)
        #expect(field.publisher(observing: \.value).record().values == [entry.contents])
    }

    @Test func changesAreForwardedFromTheLatestChildrenAlone() {
        let owner = Owner()
        owner.forwardChanges(ofLatest: owner.$one).store(in: bag)
        owner.forwardChanges(ofLatest: owner.$optional).store(in: bag)
        owner.forwardChanges(ofLatest: owner.$many).store(in: bag)
        let old = [owner.one, owner.many[0]] + [owner.optional].compactMap { $0 }
        func announcements(of leaves: [Leaf]) -> Int {
            let changes = owner.objectWillChange.record()
            for leaf in leaves { leaf.text += "a" }
            return changes.values.count
        }
        #expect(announcements(of: old) == 3)
        (owner.one, owner.optional, owner.many[0]) = (Leaf(), nil, Leaf())
        #expect(announcements(of: old) == 0)
        #expect(announcements(of: [owner.one] + owner.many) == 3)
        bag.cancel()
        #expect(announcements(of: [owner.one] + owner.many) == 0)
    }
}
