#if GTK
import Foundation
import RunnelGTK
import ShowcaseSquad

/// A player's picture in a circle, with a silhouette until it has loaded.
@MainActor
func avatar(of player: some Publisher<Player, Never>, size: Int) -> GTKWidget {
    let picture = GTKPicture(gtk_picture_new())
    picture.bind(to: player) { try await portrait(of: $0) }.store(in: picture.bag)
    player.map { "Picture of \($0.name)" }.bind(to: picture.accessibleLabel).store(in: picture.bag)

    let isEmpty = picture.property("paintable", as: GTKObject?.self).publisher.map { $0 == nil }
    let silhouette = icon("avatar-default-symbolic", size: size / 2).with("width-request", size).with(
        "height-request", size)
    return overlay(
        picture.with("content-fit", GTK_CONTENT_FIT_COVER),
        on: silhouette.binding(isEmpty.map { $0 ? 0.5 : 0.0 }, to: silhouette.property("opacity").binder)
    )
    .styled("avatar").with("valign", GTK_ALIGN_CENTER)
}

/// The latest pictures, so that scrolling back fetches nothing. `NSCache` is thread-safe.
private nonisolated(unsafe) let portraits: NSCache<NSString, GTKTexture> = {
    let cache = NSCache<NSString, GTKTexture>()
    cache.countLimit = 500
    return cache
}()

private func portrait(of player: Player) async throws -> GTKTexture? {
    guard let key = player.imageURL.map({ NSString(string: $0.absoluteString) }) else { return nil }
    if let texture = portraits.object(forKey: key) { return texture }
    guard let data = await player.picture() else { return nil }
    let texture = try GTKTexture(data: data, maximumSide: 256)
    portraits.setObject(texture, forKey: key)
    return texture
}
#endif
