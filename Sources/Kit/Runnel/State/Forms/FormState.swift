/// Several fields, judged together.
///
///     form = FormState(userName, password)
///     submit = Command(enabledWhen: form.$isValid) { … }
///
/// A form announces its fields' changes as its own, so a view model need forward only the form's. Any call is
/// safe from any callback.
@MainActor
public final class FormState: ObservableObject {
    /// Emits before the form or any of its fields changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// Whether every field is valid. It is `false` while any check is pending.
    @DidSetPublished public private(set) var isValid: Bool = true
    /// Whether any field is waiting for a check.
    @DidSetPublished public private(set) var isPending: Bool = false
    /// Whether any field differs from its baseline, so that there is something to save or to lose.
    @DidSetPublished public private(set) var isDirty: Bool = false

    /// Emits on the main actor each time a field takes a different value: the moment to clear a server's rejection.
    public var edits: AnyPublisher<Void, Never> { fieldEdits.receiveOnMainActor() }

    /// Published so that adding or removing a field is announced.
    private let fieldCount: DidSetPublished<Int> = DidSetPublished(wrappedValue: 0)
    private let fieldEdits: PassthroughSubject<Void, Never> = PassthroughSubject()
    private let runner: StateRunner<FormMachine>
    private var fields: [any FormField] = []
    private var subscriptions: [ObjectIdentifier: CancellableBag] = [:]

    /// Makes a form of `fields`, whose values may be of different types.
    public init<each Value>(_ fields: repeat ValidatedField<each Value>) {
        runner = StateRunner(FormMachine(), willChange: objectWillChange, onEvent: fieldEdits.send(_:))
        runner.publish({ $0.isValid }, as: _isValid)
        runner.publish({ $0.isPending }, as: _isPending)
        runner.publish({ $0.isDirty }, as: _isDirty)
        runner.publish({ $0.fieldCount }, as: fieldCount)
        repeat add(each fields)
    }

    /// Adds a field, for a form whose fields are not known in advance. One that it has already is ignored.
    public func add<Value>(_ field: ValidatedField<Value>) {
        guard subscriptions[ObjectIdentifier(field)] == nil else { return }
        let bag = CancellableBag()
        subscriptions[ObjectIdentifier(field)] = bag
        fields.append(field)
        forwardChanges(of: field).store(in: bag)
        // Plain sinks: a binding would postpone a change made by one of the form's own subscribers.
        field.edits.sink { [weak runner] in runner?.send { _ in [.emit(())] } }.store(in: bag)
        field.statusChanges.sink { [weak runner] old, new in runner?.send { $0.replace(old, with: new) } }
            .store(in: bag)
        runner.send { [status = field.reportedStatus] in $0.replace(nil, with: status) }
    }

    /// Stops judging a field, as when it is hidden. The field keeps its value and its baseline, and may be added again.
    public func remove<Value>(_ field: ValidatedField<Value>) {
        guard let bag = subscriptions.removeValue(forKey: ObjectIdentifier(field)) else { return }
        bag.cancel()
        fields.removeAll { $0 === field }
        runner.send { [status = field.reportedStatus] in $0.replace(status, with: nil) }
    }

    /// Lets every field's message show, as when the user tries to submit.
    public func touchAll() {
        changeEveryField { $0.touch() }
    }

    /// Puts every field back to its baseline, untouched.
    public func reset() {
        changeEveryField { $0.reset() }
    }

    /// Makes every field's current value its baseline, as after a save, or after filling the form from a record.
    public func markSaved() {
        changeEveryField { $0.markSaved() }
    }

    /// Changes all the fields in one step. Otherwise subscribers could see a half-reset form as valid.
    private func changeEveryField(_ change: (any FormField) -> Void) {
        StateChange.make(to: fields.map { $0.published }) { fields.forEach(change) }
    }
}
