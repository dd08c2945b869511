import Foundation

/// An app's URLs, written once for both directions.
///
///     DeepLinks(["tracker://", "https://tracker.example"], [
///         .push("projects", .projects),
///         .push("projects/:project?q=:search", Route.issues),
///         .push("projects/:project/issues/:issue", Route.issue),
///     ])
///
/// The first pattern that matches wins. Letter case in a base or a fixed word, empty segments, unknown query items and
/// a fragment make no difference.
public struct DeepLinks<Route: Hashable & Sendable>: Sendable {
    private let bases: [(text: String, address: Address)]
    private let patterns: [LinkPattern<Route>]

    /// Makes links of `patterns`, under each of `bases`. URLs are printed with the first base.
    public init(_ bases: [String], _ patterns: [LinkPattern<Route>]) {
        self.bases = bases.map { base in
            guard let address = try? Address(base) else { preconditionFailure("“\(base)” cannot begin a link.") }
            return (base.hasSuffix("/") ? base : base + "/", address)
        }
        self.patterns = patterns
    }

    /// The route that `url` names.
    public func route(for url: URL) throws(LinkError) -> Route {
        try match(Address(url.absoluteString)).last.route
    }

    /// The URL that ``route(for:)`` reads as `route`.
    ///
    /// - Returns: `nil` if there is none: no pattern makes the route, a parameter in its path is empty, `.` or `..`,
    ///   an earlier pattern would claim its URL, or that would be too long.
    public func url(for route: Route) -> URL? {
        guard let base = bases.first?.text else { return nil }
        let texts = linkTexts(in: route)
        return patterns.lazy.compactMap { $0.text(filledWith: texts) }.compactMap { URL(string: base + $0) }
            .first { (try? self.route(for: $0)) == route }
    }

    func destination(of link: String) throws(LinkError) -> Destination<Route> {
        let address = try Address(link)
        let (segments, last) = try match(address)
        let behind = segments.indices.compactMap { match(segments[..<$0], address.query) }
        var destination = Destination<Route>()
        for match in behind + [last] { destination.append(match.route, inNewSheet: match.isSheet) }
        return destination
    }

    /// What the address matches, and its segments after the base.
    private func match(_ address: Address) throws(LinkError) -> (segments: ArraySlice<String>, last: Match) {
        for segments in bases.compactMap({ address.segments(after: $0.address) }) {
            if let last = match(segments, address.query) { return (segments, last) }
        }
        throw .unknown(address.summary)
    }

    private typealias Match = (route: Route, isSheet: Bool)

    private func match(_ segments: ArraySlice<String>, _ query: [String: String]) -> Match? {
        patterns.lazy.compactMap { pattern in pattern.route(segments, query).map { ($0, pattern.isSheet) } }.first
    }
}

/// The screens that a link opens.
struct Destination<Route: Equatable> {
    private var stacks: [[Route]] = [[]]

    var path: [Route] { stacks[0] }
    var sheets: [[Route]] { Array(stacks.dropFirst()) }

    mutating func append(_ route: Route, inNewSheet: Bool) {
        // Two spellings of one screen, as "" and "projects" may be, open it once.
        guard route != stacks.last?.last else { return }
        if inNewSheet { stacks.append([]) }
        stacks[stacks.count - 1].append(route)
    }
}
