import RunnelSwiftUI
import ShowcaseWeather
import SwiftUI

struct WeatherView: View {
    @ObservedObject var model: WeatherViewModel

    var body: some View {
        VStack(alignment: .leading, spacing: 8) {
            Text("SwiftUI").font(.headline)
            TextField("City", text: $model.city).textFieldStyle(.roundedBorder)
            LoadableView(model.report, retry: { model.retry() }) { report in
                Text(report.headline)
                List(report.forecast) { day in
                    VStack(alignment: .leading) {
                        Text(day.name)
                        Text(day.outlook).font(.footnote)
                    }
                }
                .listStyle(.plain)
            } idle: {
                Text(model.report.status ?? "")
            }
            Text(model.attribution).font(.footnote)
        }
        .padding()
    }
}
