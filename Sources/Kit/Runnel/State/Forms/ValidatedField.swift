/// A value that the user edits, with the rules that it must satisfy.
///
///     let name = ValidatedField("", rules: [.required("Enter your name."), .maximumLength(40, "That is too long.")])
///     entry.text.bind(to: name, \.value)
///
/// Immediate rules are applied in order, and the first to reject the value gives the message. Checks follow, one after
/// another. By the time `$value` emits, ``validation`` is about the new value. Any call is safe from any callback.
@MainActor
public final class ValidatedField<Value: Equatable>: ObservableObject {
    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// What the user has entered.
    @DidSetPublished public var value: Value
    /// What the rules make of ``value``.
    @DidSetPublished public private(set) var validation: Validation = .valid
    /// Whether the user has been through the field. See ``touch()``.
    @DidSetPublished public private(set) var isTouched: Bool = false
    /// Whether ``value`` differs from the baseline: the first value, or the one that was last marked as saved.
    @DidSetPublished public private(set) var isDirty: Bool = false
    /// The message to show beside the field: `nil` until it is touched, so that a new form does not open on errors.
    @DidSetPublished public private(set) var message: String? = nil

    /// Whether every rule accepts the value. It is `false` while a check is pending.
    public var isValid: Bool { validation == .valid }

    // Forms and the fields whose rules read this one hear these before any subscriber does, and join the change.

    /// Emits when a different value has been stored.
    let edits: PassthroughSubject<Void, Never> = PassthroughSubject()
    let statusChanges: PassthroughSubject<(old: FieldStatus, new: FieldStatus), Never> = PassthroughSubject()
    /// The status as of the last of `statusChanges`.
    private(set) var reportedStatus: FieldStatus = FieldStatus()

    private let runner: StateRunner<FieldMachine<Value>>
    private var dependencies: [AnyCancellable] = []

    /// Makes a field that starts at `value`, untouched, and validates it.
    public init(_ value: Value, rules: [ValidationRule<Value>] = []) {
        _value = DidSetPublished(wrappedValue: value)
        runner = StateRunner(FieldMachine(value, rules: rules), willChange: objectWillChange)
        runner.publish({ $0.value }, as: _value)
        runner.publish({ $0.validation }, as: _validation)
        runner.publish({ $0.isTouched }, as: _isTouched)
        runner.publish({ $0.isDirty }, as: _isDirty)
        runner.publish({ $0.message }, as: _message)
        runner.published.didStore = { [weak self] in self?.didStore() }
        _value.writeHandler = { [weak runner] value in runner?.send { $0.set(value) } }
        dependencies = rules.compactMap { $0.otherFieldsEdits?.sink { [weak self] in self?.revalidate() } }
        revalidate()
    }

    /// Lets ``message`` show. Call it when the field loses the focus.
    public func touch() {
        runner.send { $0.touch() }
    }

    /// Goes back to the baseline, untouched. That is the first value, until another is marked as saved.
    public func reset() {
        runner.send { $0.reset() }
    }

    /// Makes the current value the baseline, which ``isDirty`` compares with and ``reset()`` goes back to.
    public func markSaved() {
        runner.send { $0.setBaseline($0.value.value) }
    }

    /// Makes `saved` the baseline and leaves ``value`` alone, so that what the user typed during a save stays dirty.
    public func markSaved(_ saved: Value) {
        runner.send { $0.setBaseline(saved) }
    }

    /// Applies the rules again: after a check could not be made, or when something that a rule reads has changed.
    public func revalidate() {
        runner.send { $0.validate($0.validatedValue) }
    }

    private func didStore() {
        if !value.isSame(as: runner.machine.validatedValue) {
            runner.send { [value] in $0.validate(value) }
            edits.send()
        }
        let status = FieldStatus(validation: validation, isDirty: isDirty)
        if status != reportedStatus { statusChanges.send((old: exchange(&reportedStatus, with: status), new: status)) }
    }
}

extension ValidatedField: FormField {
    var published: PublishedState { runner.published }
}
