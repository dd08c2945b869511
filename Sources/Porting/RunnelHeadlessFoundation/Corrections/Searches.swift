import Foundation

extension RunnelFoundation {
    /// Finds `target` in `text`. An empty regular expression matches at the start, where Linux's Foundation finds nothing.
    public static func range(
        of target: some StringProtocol, in text: some StringProtocol, options: String.CompareOptions,
        range: Range<String.Index>?, locale: Locale?
    ) -> Range<String.Index>? {
        guard target.isEmpty, options.contains(.regularExpression) else {
            return text.range(of: target, options: options, range: range, locale: locale)
        }
        let start = range?.lowerBound ?? text.startIndex
        return start..<start
    }
}
