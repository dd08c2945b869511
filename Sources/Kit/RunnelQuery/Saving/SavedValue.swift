import Foundation
import Runnel

/// A value of the app's own, such as a stream's cursor or a draft, that is saved with its caches.
///
///     let cursor = SavedValue<Int>(in: file, as: "cursor", client: client)
///
/// It never expires. Inside ``QueryClient/batch(_:)`` it commits together with their changes, and the client's reset
/// removes it. It then stays empty until someone has signed in, so that the last user's late value is not kept.
@MainActor
public final class SavedValue<Value: Codable>: ObservableObject {
    /// Emits before ``value`` changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// The value, or `nil` if there is none.
    @DidSetPublished public var value: Value?

    private let section: FileSection
    /// An array, since the value may be `nil` itself.
    private let coder: Coder<[Value]> = Coder()
    private let observer: Observer = Observer()
    private let runner: StateRunner<Shown<Versioned<Value?>>>
    private var latest: Versioned<Value?>
    /// Whether the open transaction has set the value. A read inside a batch then gives that value, which is not yet
    /// published.
    private var isAhead: Bool = false
    private var resets: AnyCancellable?

    /// Reads the value from a database, under a name that no cache there has.
    ///
    /// `report` hears why it could not be read or written. The default writes to standard error.
    public init(in url: URL, as name: String, client: QueryClient, report: (@MainActor (QueryFileError) -> Void)? = nil)
    {
        let options = FileOptions(url: url, name: name, isAlone: false, version: 1, maxAge: .zero, report: report)
        section = FileSection(options, client: client, owner: observer)
        latest = Versioned(section.read(.setting, "value", coder)?.value.first)
        _value = DidSetPublished(wrappedValue: latest.value)
        runner = StateRunner(Shown(state: latest), willChange: objectWillChange)
        let shown = DidSetPublished(wrappedValue: latest.value)
        runner.publish({ $0.state }, as: shown)
        runner.publish(
            lazily: { [weak self] in self?.isAhead == true ? self?.latest.value : shown.value }, as: _value,
            whenChanged: { $0.state.version })
        observer.publish = { [weak self] in
            guard let self else { return }
            isAhead = false
            runner.show(latest)
        }
        _value.writeHandler = { [weak self, session = client.session] in self?.set(session.isSignedOut ? nil : $0) }
        resets = client.events.sink { [weak self] in if $0 == .reset { self?.set(nil) } }
        section.file.whenOpenedLate(.data) { [weak self] in
            guard let self, latest.value == nil, let saved = section.read(.setting, "value", coder) else { return }
            set(saved.value.first)
        }
    }

    private func set(_ value: Value?) {
        Transaction.perform {
            replace(&latest.value, with: value)
            isAhead = true
            section.write(value.map { [$0] }, .setting, "value", coder)
            observer.markDirty()
        }
    }
}
