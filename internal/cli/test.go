package cli

type testSettings struct {
	update bool
}
