/// A cell, a header or a footer.
@MainActor
protocol ReusableView: UIView {
    var reuseIdentifier: String? { get set }
    func prepareForReuse()
}

/// Makes the views of one kind for a list, and keeps those that have left the screen.
@MainActor
final class ReuseQueue<View: ReusableView> {
    private var makers: [String: () -> View] = [:]
    private var spare: [String: [View]] = [:]

    func isRegistered(_ identifier: String) -> Bool { makers[identifier] != nil }

    /// Nil takes the registration away.
    func register(_ identifier: String, maker: (() -> View)?) {
        makers[identifier] = maker
        spare[identifier] = nil
    }

    func register(_ viewClass: AnyClass?, for identifier: String, making make: @escaping (View.Type) -> UIView) {
        guard let viewClass else { return register(identifier, maker: nil) }
        guard let type = viewClass as? View.Type else { raiseException("must pass a class of kind \(View.self)") }
        register(identifier) { make(type) as! View }
    }

    func register(_ nib: UINib?, for identifier: String) {
        guard let nib else { return register(identifier, maker: nil) }
        register(identifier) {
            let objects = nib.instantiate(withOwner: nil)
            guard objects.count == 1, let view = objects[0] as? View else {
                raiseException(
                    "invalid nib registered for identifier (\(identifier)) - nib must contain exactly one top level "
                        + "object which must be a \(View.self) instance")
            }
            if let saved = view.reuseIdentifier, !saved.isEmpty, saved != identifier {
                raiseException(
                    "reuse identifier in nib (\(saved)) does not match the identifier used to register the nib "
                        + "(\(identifier))")
            }
            return view
        }
    }

    func dequeue(_ identifier: String) -> View? {
        if let view = spare[identifier]?.popLast() {
            view.prepareForReuse()
            return view
        }
        let view = makers[identifier]?()
        view?.reuseIdentifier = identifier
        return view
    }

    /// `description` is such as "a cell".
    func dequeue(_ identifier: String, orRaiseFor description: String) -> View {
        guard let view = dequeue(identifier) else {
            raiseException(
                "unable to dequeue \(description) with identifier \(identifier) - must register a nib or a class for "
                    + "the identifier or connect a prototype cell in a storyboard")
        }
        return view
    }

    func enqueue(_ view: View) {
        // An app that names its cells but never dequeues them would fill the queue without end.
        guard let identifier = view.reuseIdentifier, spare[identifier, default: []].count < 1_000 else { return }
        spare[identifier, default: []].append(view)
    }

    /// Takes a view out of the queue when a data source shows it again without dequeuing it.
    func withdraw(_ view: View) {
        if let identifier = view.reuseIdentifier { spare[identifier]?.removeAll { $0 === view } }
    }
}
