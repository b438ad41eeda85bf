"""Many races on one board. Race n depends on the seed and on n alone, however they are split."""
