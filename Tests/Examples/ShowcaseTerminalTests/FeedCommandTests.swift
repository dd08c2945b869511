import Testing

@Suite(.timeLimit(.minutes(10)))
struct FeedCommandTests {
    @Test(arguments: [
        ("loading", "Loading…"), ("empty", "This feed has no items."), ("single", "  5  here\n5 items, all loaded"),
        ("paged", "10 items, more to load"),
    ])
    func aSourceIsPrintedOnceItSettles(source: String, ending: String) async throws {
        let result = try await ShowcaseProcess.run(["feed", "--source", source])
        #expect(result.status == 0)
        #expect(result.output.hasSuffix(ending + "\n"))
    }

    @Test func theFailingSourceExitsWithOne() async throws {
        let result = try await ShowcaseProcess.run(["feed", "--source", "error"])
        #expect(result.status == 1)
        #expect(result.errors.contains("The feed could not be loaded"))
    }
}
