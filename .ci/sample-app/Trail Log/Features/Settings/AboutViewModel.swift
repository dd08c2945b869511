struct AboutViewModel {
    let caption = "Trail Log for \(platformName())"
}
