package king

// Analytic reports whether the king can reach the target, in constant time. The
// package comment has the proof. It fails only if [Problem.Validate] does.
func Analytic(p Problem) (bool, error) {
	if err := p.Validate(); err != nil {
		return false, err
	}
	return (p.King.X < p.Queen.X) == (p.Target.X < p.Queen.X) && (p.King.Y < p.Queen.Y) == (p.Target.Y < p.Queen.Y), nil
}
