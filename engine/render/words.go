package render

// Words is the caller's catalogue: this package has no sentences of its own. It gets the key
// of a sentence, and its arguments as names and values in turn.
type Words func(key string, args ...any) string
