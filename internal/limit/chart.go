package limit

// The sides of a chart whose size is given, in points: from 2 inches to 20.
const ShortestChartSide, LongestChartSide = 144, 1440
