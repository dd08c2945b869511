import Foundation

/// A value that the user edits, with the rules that it must satisfy.
///
///     let name = ValidatedField("", rules: [.required("Enter your name."), .maximumLength(40, "That is too long.")])
///     entry.text.bind(to: name, \.value)
///
/// Immediate rules are applied in order, and the first to reject the value gives the message. Checks follow, one after
/// another. By the time `$value` emits, ``validation`` is about the new value.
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
    /// The message to show beside the field: `nil` until it is touched, so that a new form does not open on errors.
    @DidSetPublished public private(set) var message: String? = nil

    /// Whether every rule accepts the value. It is `false` while a check is pending.
    public var isValid: Bool { validation == .valid }

    /// The fields whose rules read this one.
    var dependents: [WeakField] = []
    /// Emits when the validation may have changed, before any subscriber hears: how forms keep in step.
    let didValidate: PassthroughSubject<Void, Never> = PassthroughSubject()
    /// Emits once a different value has been validated.
    let edits: PassthroughSubject<Void, Never> = PassthroughSubject()

    private let initialValue: Value
    private let rules: [ValidationRule<Value>]
    private let slot: RequestSlot = RequestSlot()
    private var validatedValue: Value

    /// Makes a field that starts at `value`, untouched, and validates it.
    public init(_ value: Value, rules: [ValidationRule<Value>] = []) {
        _value = DidSetPublished(wrappedValue: value)
        initialValue = value
        validatedValue = value
        self.rules = rules
        _value.beforePublishing = { [weak self] in self?.valueWasSet() }
        for rule in rules { rule.dependency?.dependents.append(WeakField(field: self)) }
        revalidate()
    }

    /// Lets ``message`` show. Call it when the field loses the focus.
    public func touch() {
        guard !isTouched else { return }
        objectWillChange.send()
        _isTouched.stage(true)
        stage(validation)
        publish()
    }

    /// Goes back to the first value, untouched.
    public func reset() {
        objectWillChange.send()
        _isTouched.stageIfChanged(false)
        stage(validation)
        if value != initialValue { value = initialValue }
        publish()
    }

    /// Applies the rules again: after a check could not be made, or when something that a rule reads has changed.
    public func revalidate() {
        stageValidation()
        publish()
    }

    private func valueWasSet() {
        guard value != validatedValue else { return }
        validatedValue = value
        // Every affected field is staged before any is published, so that a form is never valid by halves.
        let affected: [any FormField] = [self] + dependents.compactMap(\.field)
        for field in affected { field.stageValidation() }
        for field in affected { field.publish() }
        edits.send()
    }

    /// Runs the first check among `remaining`, and the rest if it accepts the value.
    private func stageChecks(_ remaining: ArraySlice<ValidationRule<Value>>) {
        guard let rule = remaining.first else { return stage(.valid) }
        guard case .deferred(let pause, let check) = rule.kind else { return stageChecks(remaining.dropFirst()) }
        stage(.pending)
        slot.start(after: pause) { [value] in
            check(value)
        } onEvent: { [weak self] event in
            guard let self else { return }
            slot.cancel()
            objectWillChange.send()
            switch event {
            case .value(nil, _): stageChecks(remaining.dropFirst())
            case .value(let message?, _): stage(.invalid(message))
            case .failed(let error): stage(.invalid(error.localizedDescription))
            case .finished: stage(.invalid(MissingValueError().localizedDescription))
            }
            publish()
        }
    }

    private func stage(_ newValidation: Validation) {
        _validation.stageIfChanged(newValidation)
        _message.stageIfChanged(isTouched ? newValidation.message : nil)
    }
}

extension ValidatedField: FormField {
    func stageValidation() {
        slot.cancel()
        objectWillChange.send()
        for rule in rules {
            if case .immediate(let apply) = rule.kind, let message = apply(value) { return stage(.invalid(message)) }
        }
        stageChecks(rules[...])
    }

    func publish() {
        didValidate.send()
        _validation.publish()
        _isTouched.publish()
        _message.publish()
    }
}
