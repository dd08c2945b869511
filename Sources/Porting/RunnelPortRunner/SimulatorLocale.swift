import Foundation

/// Makes the current locale `en_US`, as in a new iOS simulator.
///
/// Linux's Foundation fixes it at `en_001`, which writes "3 Feb 2023" and starts the week on Monday, and has no setting
/// for it. So the test program defines two of Foundation's functions itself, and the dynamic linker prefers those.
/// If a later toolchain renames them, the sample app's `testTheDevice` fails.
enum SimulatorLocale {
    /// Set before any test runs, and only read afterwards.
    fileprivate nonisolated(unsafe) static var isSettled: Bool = false

    /// Has Foundation make its current locale, which it then keeps. Later calls can still ask for `en_001` by name.
    static func settle() {
        _ = Locale.current
        isSettled = true
    }
}

/// Replaces `Locale._canonicalLocaleIdentifier(from:)`, which on Linux returns its argument.
@_silgen_name("$s20FoundationEssentials6LocaleV010_canonicalC10Identifier4fromS2S_tFZ")
@usableFromInline
func canonicalLocaleIdentifier(from identifier: String) -> String {
    identifier == "en_001" && !SimulatorLocale.isSettled ? "en_US" : identifier
}

/// Replaces `Locale.preferredLanguages`.
@_silgen_name("$s20FoundationEssentials6LocaleV18preferredLanguagesSaySSGvgZ")
@usableFromInline
func preferredLanguages() -> [String] { ["en-US"] }
