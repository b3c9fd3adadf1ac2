CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, since DATE)
CREATE TABLE sale (id INT PRIMARY KEY, customer INT REFERENCES customer (id), price DECIMAL(8, 2))
CREATE INDEX by_price ON sale (price)
INSERT INTO customer VALUES (0, 'north', DATE '2020-02-29'), (1, 'south', DATE '2021-12-31'), (2, 'east', NULL)
REPEAT INSERT INTO sale VALUES (?, MOD(CAST(? AS INT), 3), CAST(? AS INT) * 1.25)
INSERT INTO sale VALUES (1, 0, 0)
UPDATE sale SET price = price * 2 WHERE customer = 1
DELETE FROM sale WHERE price > 400
REOPEN
SELECT UPPER(name), since, COUNT(*), SUM(price) FROM customer JOIN sale ON customer.id = sale.customer GROUP BY name, since ORDER BY 1
SELECT id, price FROM sale WHERE price > (SELECT MAX(price) - 5 FROM sale) ORDER BY price, id
