package roster

// InPieces returns the file, to be read by several workers a few bytes at a time.
func (f File) InPieces(bytes int) *File {
	f.options.Workers, f.pieceBytes = 3, bytes
	return &f
}
