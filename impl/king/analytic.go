package king

// Analytic needs no search: it tests whether the king and the target are in the same
// quadrant around the queen. The package comment has the proof.
func Analytic(p Problem) (bool, error) {
	if err := p.Validate(); err != nil {
		return false, err
	}
	return (p.King.X < p.Queen.X) == (p.Target.X < p.Queen.X) && (p.King.Y < p.Queen.Y) == (p.Target.Y < p.Queen.Y), nil
}
