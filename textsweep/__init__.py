"""Find copied passages and changes of style in English, Chinese and Russian prose."""
