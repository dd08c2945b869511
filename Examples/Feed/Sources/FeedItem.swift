/// An entry of the feed: one word of a story. Words repeat, so its place in the story identifies it.
public struct FeedItem: Identifiable, Equatable, Sendable {
    /// The word's place, from 1.
    public let id: Int
    public let text: String
}

extension FeedItem {
    /// Five items.
    static let few: [FeedItem] = words(of: "Only five words live here")

    /// 175 items.
    static let story: [FeedItem] = words(
        of: """
            The runnel starts under a flat stone high on the hill where nobody thinks to look for it
            All night it gathers what the moss lets go and by morning it has enough to move a leaf
            It slips between two roots and under a fence and past a sheep that does not lift her head
            Lower down it meets another thread of water and the two run on together without a word
            A child builds a dam across it from mud and slate and waits to see what it will do
            It fills the pool and leans on the wall and finds the one gap that she left
            By noon it turns a small wheel beside a shed and by evening it carries the light of a window
            It never hurries and it never sends more than the bank below can take
            At the foot of the valley a river is waiting with room for one more
            The runnel gives up its name there and goes on down to the wide grey waiting sea
            """)

    private static func words(of text: String) -> [FeedItem] {
        text.split(whereSeparator: \.isWhitespace).enumerated().map { FeedItem(id: $0 + 1, text: String($1)) }
    }
}
