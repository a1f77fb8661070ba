package stats

import "math"

// Margins is [Sample.Margin] for many samples of one size, which must be at least two.
func Margins(samples []Sample) []float64 {
	margins, factor := make([]float64, len(samples)), critical(float64(samples[0].count-1))
	for i, s := range samples {
		margins[i] = float64(factor * math.Sqrt(s.MeanVariance()))
	}
	return margins
}
