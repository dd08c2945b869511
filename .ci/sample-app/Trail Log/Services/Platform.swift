func platformName() -> String {
    let name: String
    #if os(iOS)
    name = "iPhone"
    #elseif os(macOS)
    name = "Mac"
    #endif
    return name
}
