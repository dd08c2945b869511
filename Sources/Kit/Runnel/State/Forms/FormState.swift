/// Several fields, judged together.
///
///     form = FormState(userName, password)
///     submit = Command(enabledWhen: form.$isValid) { … }
///
/// A form announces its fields' changes as its own, so a view model need forward only the form's.
@MainActor
public final class FormState: ObservableObject {
    /// Emits before the form or any of its fields changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// Whether every field is valid. It is `false` while any check is pending.
    @DidSetPublished public private(set) var isValid: Bool = true
    /// Whether any field is waiting for a check.
    @DidSetPublished public private(set) var isPending: Bool = false

    /// Emits on the main actor each time a field takes a different value: the moment to clear a server's rejection.
    public var edits: AnyPublisher<Void, Never> { fieldEdits.receiveOnMainActor() }

    private let fieldEdits: PassthroughSubject<Void, Never> = PassthroughSubject()
    private var fields: [any FormField] = []
    private var isResetting: Bool = false
    private let bag: CancellableBag = CancellableBag()

    /// Makes a form of `fields`, whose values may be of different types.
    public init<each Value>(_ fields: repeat ValidatedField<each Value>) {
        repeat add(each fields)
    }

    /// Adds a field, for a form whose fields are not known in advance.
    public func add<Value>(_ field: ValidatedField<Value>) {
        fields.append(field)
        forwardChanges(of: field).store(in: bag)
        field.edits.sink { [fieldEdits] in fieldEdits.send() }.store(in: bag)
        // A plain sink: a binding would postpone a change made by one of the form's own subscribers.
        field.didValidate.sink { [weak self] in self?.update() }.store(in: bag)
        objectWillChange.send()
        update()
    }

    /// Lets every field's message show, as when the user tries to submit.
    public func touchAll() {
        for field in fields { field.touch() }
    }

    /// Puts every field back to its first value, untouched.
    public func reset() {
        isResetting = true
        for field in fields { field.reset() }
        isResetting = false
        update()
    }

    private func update() {
        // Half reset, the form could be valid when it is neither before nor after.
        guard !isResetting else { return }
        _isValid.stageIfChanged(fields.allSatisfy { $0.validation == .valid })
        _isPending.stageIfChanged(fields.contains { $0.validation == .pending })
        _isValid.publish()
        _isPending.publish()
    }
}
