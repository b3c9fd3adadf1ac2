// mode: infer
// method: signed
// cases: 2
// pure: signed
// A method that is given what a socket has received gets its contract.
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class ContractBehindASocket {
    static int signed(int octet) {
        return octet < 128 ? octet : octet - 256;
    }

    public static void main(String[] args) throws Exception {
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        for (int sent : new int[] {3, 200}) {
            client.getOutputStream().write(sent);
            System.out.println(signed(server.getInputStream().read()));
        }
    }
}
