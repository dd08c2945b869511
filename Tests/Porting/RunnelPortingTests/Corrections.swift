// What `runnel-port` adds to each module. BundleTests checks that the two are the same.
#if !canImport(Darwin)
public import Foundation

extension Foundation.Bundle {
    @usableFromInline
    nonisolated convenience init(for aClass: AnyClass) {
        self.init(path: RunnelFoundation.bundle(for: aClass).bundlePath)!
    }
    @usableFromInline
    nonisolated var preferredLocalizations: [String] {
        RunnelFoundation.preferredLocalizations(of: self)
    }
    @usableFromInline
    nonisolated static func preferredLocalizations(from all: [String]) -> [String] {
        RunnelFoundation.preferredLocalizations(from: all, for: nil)
    }
    @usableFromInline
    nonisolated static func preferredLocalizations(from all: [String], forPreferences: [String]?) -> [String] {
        RunnelFoundation.preferredLocalizations(from: all, for: forPreferences)
    }
}

extension Swift.String {
    @usableFromInline
    nonisolated init(format: __shared String, _ arguments: any CVarArg...) {
        self.init(format: format, locale: nil, arguments: arguments)
    }
    @usableFromInline
    nonisolated init(format: __shared String, arguments: __shared [any CVarArg]) {
        self.init(format: format, locale: nil, arguments: arguments)
    }
    @usableFromInline
    nonisolated init(format: __shared String, locale: __shared Foundation.Locale?, _ values: any CVarArg...) {
        self.init(format: format, locale: locale, arguments: values)
    }
    @usableFromInline
    nonisolated init(
        format: __shared String, locale: __shared Foundation.Locale?, arguments: __shared [any CVarArg]
    ) {
        self = RunnelFoundation.string(format: format, locale: locale, arguments: arguments)
    }
    @usableFromInline
    nonisolated static func localizedStringWithFormat(_ format: String, _ arguments: any CVarArg...) -> String {
        String(format: format, locale: .current, arguments: arguments)
    }
}

extension Swift.StringProtocol {
    @usableFromInline
    nonisolated func range<T: StringProtocol>(
        of target: T, options: String.CompareOptions = [], range: Swift.Range<Index>? = nil,
        locale: Foundation.Locale? = nil
    ) -> Swift.Range<Index>? {
        RunnelFoundation.range(of: target, in: self, options: options, range: range, locale: locale)
    }
}

extension Swift.Error {
    @usableFromInline
    nonisolated var localizedDescription: String { RunnelFoundation.localizedDescription(of: self) }
}

extension Foundation.NSError {
    @usableFromInline
    nonisolated var localizedDescription: String { RunnelFoundation.localizedDescription(of: self) }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
@usableFromInline
nonisolated func NSClassFromString(_ name: String) -> AnyClass? { RunnelFoundation.class(named: name) }

extension Foundation.Timer {
    @usableFromInline
    nonisolated convenience init(
        timeInterval: Double, repeats: Bool, block: @escaping @Sendable (Foundation.Timer) -> Void
    ) {
        self.init(fire: .now + timeInterval, interval: timeInterval, repeats: repeats, block: block)
    }
}
#endif
